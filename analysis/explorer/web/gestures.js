// Which moves a click, a drag or an arrow key means, worked out from what the moves do on the board.
// Each answers with a play: a list of motions, which is empty if no move fits. Nothing here draws.

import { isSameCell, minus, plus } from "./lattice.js";
import { Motion, covers, piecesIn } from "./pieces.js";

const MOST_TURNS = 2;
const MOST_DRAGGED = 30;
const MOST_SEARCHED = 5000;
const SAME_WAY = 0.85; // the cosine of about 30 degrees
export const ARROWS = {
  ArrowUp: { way: [-1, 0], names: /\b(north|up|forward|go)\b/i },
  ArrowDown: { way: [1, 0], names: /\b(south|down|back)\b/i },
  ArrowLeft: { way: [0, -1], names: /\b(west|left)\b/i },
  ArrowRight: { way: [0, 1], names: /\b(east|right)\b/i },
};
const RELATIVE = /\b(forward|go|back|turn)\b/i;

const least = (items, cost) => [...items].sort((a, b) => cost(a) - cost(b)).slice(0, 1);
const keyOf = ({ state, cell }) => `${state} ${cell}`;

export class Gestures {
  constructor(game, lattice) {
    Object.assign(this, { game, lattice, board: game.data.board });
  }

  // Where walking is no move, these are the steps and the moves that begin on the player's cell.
  motions(from = this.game.trail) {
    const { board, lattice } = this;
    let moves = this.game.goals.has(from.state) ? [] : this.game.movesFrom(from.state);
    if (board.walksFrom) {
      const [{ cell: here }, ...others] = piecesIn(board, from);
      const isFree = (cell) => lattice.isOpen(here, cell) && !others.some((piece) => covers(piece, cell));
      const walk = (cell) => ({ isWalk: true, to: from.state, cell, paths: [[here, cell]] });
      moves = moves.filter(({ paths }) => !paths.length || isSameCell(paths[0][0], here));
      moves.push(...lattice.neighbors(here).filter(isFree).map(walk));
    }
    return moves.map((move) => new Motion(board, lattice, from, move));
  }

  // The number of the piece on a cell, or -1. The faces of a cube are one piece, the first.
  pieceAt(cell) {
    return piecesIn(this.board, this.game.trail).findIndex((piece) => covers(piece, cell));
  }

  isPlayer(number) {
    return this.board.hasPlayer && number === 0;
  }

  // Every play of idle motions and then one more, the shortest first.
  *plays(from, isIdle, mostIdle = Infinity) {
    const reached = new Map([[keyOf(from), []]]);
    for (const idle of reached.values()) {
      for (const motion of this.motions(idle.at(-1)?.to ?? from)) {
        yield [...idle, motion];
        const hasRoom = idle.length < mostIdle && reached.size < MOST_SEARCHED;
        const key = keyOf(motion.to);
        if (hasRoom && isIdle(motion) && !reached.has(key)) reached.set(key, [...idle, motion]);
      }
    }
  }

  // The player moves, and no other piece does.
  isStroll(motion) {
    return this.board.hasPlayer && motion.movers.every((number) => number === 0);
  }

  // The plays that take a piece somewhere in their last motion: the player may first turn, or walk up to push it.
  strides(from, number) {
    if (this.isPlayer(number)) {
      const plays = [...this.plays(from, ({ movers }) => !movers.length, MOST_TURNS)];
      return plays.filter((play) => play.at(-1).movers.includes(0));
    }
    const isPush = ({ before, shifts, movers }) =>
      movers.includes(number) && isSameCell(plus(before[0].cell, shifts[number].map(Math.sign)), before[number].cell);
    const isOwn = ({ movers }) => movers.includes(number) && !this.isPlayer(movers[0]);
    const own = this.motions(from).filter(isOwn);
    if (own.length || !this.board.hasPlayer) return own.map((motion) => [motion]);
    return [...this.plays(from, (motion) => this.isStroll(motion))].filter((play) => isPush(play.at(-1)));
  }

  strideTo(number, cell) {
    const fitting = this.strides(this.game.trail, number).filter((play) => play.at(-1).brings(number, cell));
    return least(fitting, (play) => 10 * play.length + this.lattice.lengthOf(play.at(-1).shifts[number]))[0];
  }

  // A lone piece is not led to a far cell, since finding the way is its whole puzzle.
  walkTo(cell) {
    if (this.board.hasRoute) return undefined;
    for (const play of this.plays(this.game.trail, (motion) => this.isStroll(motion))) {
      if (this.isStroll(play.at(-1)) && play.at(-1).brings(0, cell)) return play;
    }
    return undefined;
  }

  // A step to a neighbor may end elsewhere, on ice or through a portal, and only its name tells.
  stepToward(cell) {
    const step = minus(cell, piecesIn(this.board, this.game.trail)[0].cell);
    const names = Object.values(ARROWS).find(({ way }) => isSameCell(way, step))?.names;
    const isNamed = ({ move: { name = "" }, movers }) => names?.test(name) && !RELATIVE.test(name) && movers.length;
    return this.motions().filter(isNamed).slice(0, 1);
  }

  click(cell, chosen) {
    const [number, motions] = [this.pieceAt(cell), this.motions()];
    const pressed = motions.filter(({ paths }) => paths.some((path) => path.length === 1 && isSameCell(path[0], cell)));
    if (pressed.length) return pressed.slice(0, 1);
    const chosenGoes = chosen !== null && this.strideTo(chosen, cell);
    if (chosenGoes) return chosenGoes;
    const only = (options) => (options.length === 1 ? options : []);
    if (this.isPlayer(number)) return only(motions.filter(({ movers }) => !movers.includes(0)));
    if (this.board.hasPlayer) return this.strideTo(0, cell) ?? this.walkTo(cell) ?? this.stepToward(cell);
    const own = motions.filter(({ movers }) => movers.includes(number));
    if (own.length) return only(own);
    const arriving = motions.filter((motion) => motion.brings(motion.lead, cell));
    if (new Set(arriving.map(({ lead }) => lead)).size !== 1) return this.switchOn(cell, motions);
    return least(arriving, ({ shifts, lead }) => this.lattice.lengthOf(shifts[lead]));
  }

  // Of the moves that change a cell and move nothing, the one whose changes lie most evenly around it.
  switchOn(cell, motions) {
    const fitting = motions.filter(({ movers, changed }) => !movers.length && changed.some((c) => isSameCell(c, cell)));
    const pull = ({ changed }) => changed.map((other) => minus(other, cell)).reduce(plus);
    return least(fitting, (motion) => this.lattice.lengthOf(pull(motion)) / motion.changed.length);
  }

  // A piece is taken by the cell `from`, and let go some whole rows and columns away.
  drag(from, shift) {
    const [number, cell] = [this.pieceAt(from), plus(from, shift)];
    const strides = this.strides(this.game.trail, number);
    const exact = strides.find((play) => isSameCell(play.at(-1).shifts[number], shift));
    if (exact) return exact;
    if (this.isPlayer(number) && !this.board.hasRoute) return this.walkTo(cell) ?? this.stepToward(cell);
    const play = this.nearer(number, shift);
    if (play.length) return play;
    const thatWay = strides.filter((stride) => this.isSameWay(stride.at(-1).shifts[number], shift));
    const [shortest] = least(thatWay, (stride) => this.lattice.lengthOf(stride.at(-1).shifts[number]));
    return shortest ?? (this.isPlayer(number) ? this.stepToward(cell) : []);
  }

  // Stride after stride, for as long as the piece gets nearer. One that falls short must have kept its way.
  nearer(firstNumber, shift) {
    const play = [];
    let [number, left] = [firstNumber, shift];
    const leftAfter = (stride) => minus(left, stride.at(-1).shifts[number]);
    const distanceAfter = (stride) => this.lattice.lengthOf(leftAfter(stride));
    while (play.length < MOST_DRAGGED) {
      const [best] = least(this.strides(play.at(-1)?.to ?? this.game.trail, number), distanceAfter);
      if (!best || distanceAfter(best) >= this.lattice.lengthOf(left)) break;
      play.push(...best);
      [left, number] = [leftAfter(best), best.reduce((k, { ends }) => ends[k], number)];
    }
    return this.isSameWay(minus(shift, left), shift) ? play : [];
  }

  isSameWay(shift, other) {
    const [[x, y], [otherX, otherY]] = [shift, other].map((part) => this.lattice.vector(part));
    return x * otherX + y * otherY > SAME_WAY * Math.hypot(x, y) * Math.hypot(otherX, otherY);
  }

  // The motions whose lead goes the way of an arrow.
  toward(key) {
    const goes = ({ shifts, lead }) => lead !== undefined && isSameCell(shifts[lead].map(Math.sign), ARROWS[key].way);
    return this.motions().filter(goes);
  }

  // Whether each arrow can mean one piece at most, as with sliding tiles.
  get areArrowsPlain() {
    return Object.keys(ARROWS).every((key) => new Set(this.toward(key).map(({ lead }) => lead)).size < 2);
  }

  // The chosen piece goes that way, or else the player, or else the one piece that can. Null means that several can.
  arrow(key, chosen) {
    const shortest = (motions) => least(motions, ({ shifts, lead }) => this.lattice.lengthOf(shifts[lead]));
    const able = this.toward(key);
    if (chosen !== null) return shortest(able.filter(({ lead }) => lead === chosen));
    if (!this.board.hasPlayer) return new Set(able.map(({ lead }) => lead)).size > 1 ? null : shortest(able);
    const isNamed = !this.board.walksFrom && this.game.data.moveNames.some((name) => ARROWS[key].names.test(name));
    if (!isNamed) return shortest(able.filter(({ lead }) => lead === 0));
    const named = this.motions().filter(({ move }) => ARROWS[key].names.test(move.name));
    return least(named, ({ lead }) => lead ?? 0);
  }
}
