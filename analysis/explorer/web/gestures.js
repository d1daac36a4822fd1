// Which moves a click, a drag or an arrow key means, worked out from the pieces of neighboring states.
// Each answers with a list of moves, which is empty if the gesture is illegal. Nothing here draws.

import { covers, motionOf, piecesIn } from "./pieces.js";

const MOST_TURNS = 2;
const MOST_DRAGGED = 30;
export const ARROWS = {
  ArrowUp: { way: [-1, 0], names: /\b(north|up|forward|go)\b/i },
  ArrowDown: { way: [1, 0], names: /\b(south|down|back)\b/i },
  ArrowLeft: { way: [0, -1], names: /\b(west|left)\b/i },
  ArrowRight: { way: [0, 1], names: /\b(east|right)\b/i },
};

const lengthOf = (shift) => Math.hypot(...shift);
const least = (items, cost) => [...items].sort((a, b) => cost(a) - cost(b)).slice(0, 1);

export class Gestures {
  constructor(game) {
    Object.assign(this, { game, board: game.data.board });
  }

  motions(state = this.game.state) {
    return this.game.movesFrom(state).map((move) => motionOf(this.board, state, move));
  }

  // The number of the piece on a cell, or -1. The faces of a cube are one piece, the first.
  pieceAt(cell) {
    return piecesIn(this.board, this.game.state).findIndex((piece) => covers(piece, cell));
  }

  clickOnPiece(number) {
    const own = this.motions().filter(({ shifts }) => lengthOf(shifts[number]));
    return own.length === 1 && !(this.board.hasPlayer && number === 0) ? own : [];
  }

  // The chosen piece goes there, after turning if it must; or else the one piece that can.
  clickOnCell(cell, chosen) {
    const number = chosen ?? (this.board.hasPlayer ? 0 : null);
    let plays = number === null ? [] : [[]];
    for (let turns = 0; turns <= MOST_TURNS; turns++) {
      plays = plays.flatMap((play) => this.motions(play.at(-1)?.to).map((motion) => [...play, motion]));
      const arrives = ({ ends, shifts }) => ends[number] && covers(ends[number], cell) && lengthOf(shifts[number]);
      const [found] = least(plays.filter((p) => arrives(p.at(-1))), (play) => lengthOf(play.at(-1).shifts[number]));
      if (found) return found;
      plays = plays.filter((play) => !play.at(-1).shifts.some(lengthOf));
    }
    const mover = ({ ends, shifts }) => ends.findIndex((end, k) => end && covers(end, cell) && lengthOf(shifts[k]));
    const able = this.motions().filter((motion) => mover(motion) >= 0);
    return new Set(able.map(mover)).size === 1 ? least(able, (motion) => lengthOf(motion.shifts[mover(motion)])) : [];
  }

  // Move after move, for as long as the piece gets nearer to where it was dropped.
  drag(firstNumber, shift) {
    const play = [];
    let [number, left] = [firstNumber, shift];
    const leftAfter = (motion) => left.map((part, axis) => part - motion.shifts[number][axis]);
    while (play.length < MOST_DRAGGED && number >= 0) {
      const [best] = least(this.motions(play.at(-1)?.to), (motion) => lengthOf(leftAfter(motion)));
      if (!best || lengthOf(leftAfter(best)) >= lengthOf(left)) break;
      play.push(best);
      [left, number] = [leftAfter(best), best.numbers[number]];
    }
    return play;
  }

  // The chosen piece goes that way. With none, a move's name decides, and null means that several pieces could.
  arrow(key, chosen) {
    const { way, names } = ARROWS[key];
    const isNamed = Object.values(ARROWS).some((arrow) => this.game.data.moveNames.some((n) => arrow.names.test(n)));
    if (!this.board) return this.game.moves.filter(({ name }) => names.test(name)).slice(0, 1);
    if (chosen === null && isNamed) {
      const fitting = this.motions().filter(({ name }) => names.test(name));
      const movers = new Set(fitting.map(({ shifts }) => String(shifts.map((shift) => lengthOf(shift) > 0))));
      return movers.size > 1 ? null : fitting.slice(0, 1);
    }
    const shiftOf = (motion) => motion.shifts[chosen ?? 0];
    const isThatWay = (motion) => shiftOf(motion).every((part, axis) => Math.sign(part) === way[axis]);
    return least(this.motions().filter(isThatWay), (motion) => lengthOf(shiftOf(motion)));
  }
}
