// What a click, a drag or an arrow key means, worked out from what the moves do on the board. Nothing here draws.
//
// What a click on a piece does depends on the puzzle alone: it chooses the piece or, if no piece ever has two moves,
// makes its move. Any other gesture sends the chosen piece, or else the player, to a place or one step in a direction.
// The answer is a play, which is a list of motions that does all that was asked, or else a sentence that says why not.
// Only a piece that slides, as a car does, keeps to its lane when it is dragged, and stops at an obstacle.

import { ARROWS } from "./arrows.js";
import { isSameCell, minus, plus } from "./lattice.js";
import { Motion, changesIn, covers, piecesIn } from "./pieces.js";

export const SHORTEST_DRAG = 0.3;

const MOST_TURNS = 2;
const MOST_SEARCHED = 5000;
const LEAST_ALONG_LANE = 0.6; // how much of a pull must lie along a lane, for each part across it
const STATES_SAMPLED = 150;
const RELATIVE = /\b(forward|back|turn)\b/i;

const keyOf = ({ state, cell }) => `${state} ${cell}`;
const signs = (shift) => shift.map((part) => Math.sign(part) + 0);
const endOf = (play, number) => play.reduce((k, { ends }) => ends[k], number);

const isSlide = (motion) =>
  motion.lead === undefined || (motion.shifts[motion.lead].includes(0) && !motion.legOf(motion.lead).isJump);

// The items of least cost: one, or all that tie.
function cheapest(items, cost) {
  const least = Math.min(...items.map(cost));
  return items.filter((item) => cost(item) <= least + 1e-9);
}

export class Gestures {
  constructor(game, lattice) {
    Object.assign(this, { game, lattice, board: game.data.board, movable: new Set(), needsChoice: false, naming: "" });
    this.piecesSlide = lattice.isSquare && !this.board.hasPlayer;
    const spread = Array.from({ length: STATES_SAMPLED }, (_, k) => Math.floor((k * game.size) / STATES_SAMPLED));
    for (const state of new Set([...spread, ...spread.keys()].filter((number) => number < game.size))) {
      const motions = game.movesFrom(state).map((move) => new Motion(this.board, lattice, { state }, move));
      const handled = motions.flatMap((motion) => motion.movers.filter((number) => this.isHandled(motion, number)));
      for (const number of handled) this.movable.add(piecesIn(this.board, { state })[number].style.kind);
      this.needsChoice ||= this.board.hasPlayer || new Set(handled).size < handled.length;
      this.piecesSlide &&= motions.every(isSlide);
      this.naming ||= motions.map((motion) => this.namingOf(motion)).find(Boolean) ?? "";
    }
  }

  // A move may be named for the way that the blank goes, which is not the way of the tile that an arrow moves.
  namingOf({ move, movers, lead, shifts, before }) {
    const way = ARROWS[this.game.arrows.get(move.name)]?.way;
    const named = way && !this.board.hasPlayer ? movers.find((k) => isSameCell(signs(shifts[k]), way)) : undefined;
    if (named === undefined || isSameCell(signs(shifts[lead]), way)) return "";
    return `A button says which way the ${before[named].style.name} goes. An arrow key says which way a piece goes.`;
  }

  // Whether a motion is one of this piece: it leads the motion, or the player pushes it.
  isHandled({ before, shifts, lead, paths }, number) {
    if (this.isPlayer(number) || lead === undefined) return false;
    if (!this.isPlayer(lead)) return lead === number;
    const walked = this.board.walksFrom && paths[0]?.at(-2);
    return isSameCell(plus(walked || before[0].cell, signs(shifts[number])), before[number].cell);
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

  get pieces() {
    return piecesIn(this.board, this.game.trail);
  }

  // The number of the piece on a cell, or -1. The faces of a cube are one piece, the first.
  pieceAt(cell) {
    return this.pieces.findIndex((piece) => covers(piece, cell));
  }

  isPlayer(number) {
    return this.board.hasPlayer && number === 0;
  }

  isMovable(number) {
    return !this.isPlayer(number) && !this.board.hasRoute && this.movable.has(this.pieces[number]?.style.kind);
  }

  nameOf(number) {
    const { title } = this.pieces[number].style;
    if (this.board.hasRoute) return `The ${this.board.loneName}`;
    return title.startsWith("piece ") ? `P${title.slice(1)}` : `The ${title}`;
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
    const plays = [...this.plays(from, (motion) => this.isStroll(motion))];
    return plays.filter((play) => this.isHandled(play.at(-1), endOf(play.slice(0, -1), number)));
  }

  shiftOf(stride, number) {
    return stride.at(-1).shifts[endOf(stride.slice(0, -1), number)];
  }

  // Of strides that all do what was asked, the one of the fewest moves, and then the shortest.
  plainest(strides, number) {
    return cheapest(strides, (play) => 1e3 * play.length + this.lattice.lengthOf(this.shiftOf(play, number)))[0];
  }

  // Takes a piece to where it `hasArrived`: by one stride, or by several in a straight line toward `aim`.
  sent(first, aim, hasArrived) {
    let [play, number] = [[], first];
    const isOnLine = (shift) => shift[0] * aim[1] === shift[1] * aim[0] && isSameCell(signs(shift), signs(aim));
    for (let left = Math.max(...aim.map(Math.abs)); left > 0; left--) {
      const all = this.strides(play.at(-1)?.to ?? this.game.trail, number);
      const straight = all.filter((stride) => isOnLine(this.shiftOf(stride, number)));
      const arrives = (stride) => hasArrived(stride.at(-1).after[endOf(stride, number)]);
      const last = this.plainest((play.length ? straight : all).filter(arrives), number);
      if (last) return [...play, ...last];
      const next = !this.isPlayer(number) && this.plainest(straight, number);
      if (!next) break;
      [play, number] = [[...play, ...next], endOf(next, number)];
    }
    return undefined;
  }

  // Among other pieces the player walks to a far cell, and pushes nothing. Finding a lone piece's way is its puzzle.
  walkTo(cell) {
    if (this.board.hasRoute) return undefined;
    for (const play of this.plays(this.game.trail, (motion) => this.isStroll(motion))) {
      if (this.isStroll(play.at(-1)) && play.at(-1).brings(0, cell)) return play;
    }
    return undefined;
  }

  // A step to a neighbor may end elsewhere, on ice or through a portal, and only its name tells.
  stepToward(cell) {
    const step = minus(cell, this.pieces[0].cell);
    const key = Object.keys(ARROWS).find((name) => isSameCell(ARROWS[name].way, step));
    const isCompass = new Set([...this.game.arrows].filter(([name]) => !RELATIVE.test(name)).map(([, k]) => k));
    const fits = ({ move, movers }) => this.game.arrows.get(move.name) === key && movers.includes(0);
    const named = key && isCompass.has("ArrowDown") ? this.motions().filter(fits) : [];
    return named.length === 1 ? named : undefined;
  }

  playerTo(cell) {
    const aim = minus(cell, this.pieces[0].cell);
    const play = this.sent(0, aim, (piece) => covers(piece, cell)) ?? this.walkTo(cell) ?? this.stepToward(cell);
    return play ?? this.whyNot(cell);
  }

  whyNot(cell) {
    const { board, game } = this;
    const isHere = (other) => isSameCell(other, cell);
    const [, changed] = changesIn(board, game.trail).find(([other]) => isHere(other)) ?? [];
    const tile = board.tiles[changed ?? this.lattice.cells[cell[0]][cell[1]]];
    const refusal = `${this.nameOf(0)} cannot get there`;
    if (game.hints && board.stop?.cells.some(isHere)) return `${refusal}. ${board.stop.reason}`;
    if (tile.wall) return `${refusal}: that is ${tile.name === "wall" ? "a wall" : tile.name}.`;
    const isBeside = this.lattice.neighbors(this.pieces[0].cell).some(isHere);
    if (isBeside && tile.name.endsWith(" tile")) return `${this.nameOf(0)} cannot get onto the ${tile.name} now.`;
    return `${refusal}${board.hasRoute ? " in one move" : ""}.`;
  }

  notThere(number) {
    return `${this.nameOf(number)} cannot get there by one move, or in a straight line.`;
  }

  // The answer to a click may also be `{ chosen }`.
  click(cell, chosen) {
    const [number, motions] = [this.pieceAt(cell), this.motions()];
    const presses = ({ paths }) => paths.some((path) => path.length === 1 && isSameCell(path[0], cell));
    if (!this.movable.size && !this.board.hasPlayer) return this.switchOn(cell, motions, motions.filter(presses));
    if (this.isMovable(number) && !this.needsChoice) {
      const own = motions.filter((motion) => this.isHandled(motion, number));
      return this.only(own, `${this.nameOf(number)} cannot move now.`);
    }
    const captures = (motion) => motion.brings(chosen, cell) && motion.ends[number] < 0;
    if (this.isMovable(number) && !motions.some(captures)) return { chosen: number };
    if (this.isPlayer(number) && chosen !== null) return { chosen: null };
    if (chosen !== null) {
      const { cell: corner, style } = this.pieces[chosen];
      const aim = minus(cell, corner).map((part, axis) => (part < 0 ? part : Math.max(0, part - style.size[axis] + 1)));
      return this.sent(chosen, aim, (piece) => covers(piece, cell)) ?? this.notThere(chosen);
    }
    if (motions.some(presses)) return this.only(motions.filter(presses));
    if (!this.board.hasPlayer) return `Click a piece${this.needsChoice ? " first, and then its place" : ""}.`;
    if (!this.isPlayer(number)) return this.playerTo(cell);
    const waits = ({ movers, move }) => !movers.includes(0) && !this.game.arrows.has(move.name);
    return this.only(motions.filter(waits), "Click where it should go.");
  }

  only(motions, none = "No move does that here.") {
    if (motions.length > 1) return "Several moves do that: use a button.";
    return motions.length ? motions : none;
  }

  // Where no piece moves: the move that is made on a cell, or else the one whose changes lie most evenly around it.
  switchOn(cell, motions, pressed) {
    if (this.board.paths) return this.only(pressed);
    const fitting = motions.filter(({ changed }) => changed.some((other) => isSameCell(other, cell)));
    const pull = ({ changed }) => changed.map((other) => minus(other, cell)).reduce(plus);
    return this.only(cheapest(fitting, (motion) => this.lattice.lengthOf(pull(motion)) / motion.changed.length));
  }

  // The lane that a sliding piece takes when it is pulled: its way, the pull along it, and where it can stop.
  laneOf(number, pull) {
    const lanes = Object.values(ARROWS).map(({ way }) => ({ way, along: way[0] * pull[0] + way[1] * pull[1] }));
    const across = ({ way }) => Math.abs(way[0] * pull[1] - way[1] * pull[0]);
    for (const lane of lanes.filter((each) => each.along > 0 && each.along >= across(each) * LEAST_ALONG_LANE)) {
      const stops = Array.from({ length: Math.max(...this.lattice.size) }, (_, k) => {
        const shift = lane.way.map((part) => part * (k + 1));
        return { far: k + 1, play: this.carried(number, shift) };
      });
      Object.assign(lane, { stops: stops.filter(({ play }) => play) });
    }
    return cheapest(lanes.filter(({ stops }) => stops?.length), ({ along }) => -along)[0];
  }

  carried(number, shift) {
    const corner = plus(this.pieces[number].cell, shift);
    return this.sent(number, shift, (piece) => isSameCell(piece.cell, corner));
  }

  // How far from its place a piece in the hand is shown. `pull` is in rows and columns, which need not be whole.
  heldShift(number, pull) {
    if (!this.piecesSlide || !this.isMovable(number)) return pull;
    const lane = this.laneOf(number, pull);
    return lane ? lane.way.map((part) => part * Math.min(lane.along, lane.stops.at(-1).far)) : [0, 0];
  }

  // A piece is taken by the cell `from`, and let go.
  drag(from, pull) {
    const number = this.pieceAt(from);
    const shift = this.lattice.nearestCell(pull.map((part) => part / Math.min(1, this.lattice.lengthOf(pull))));
    if (this.isPlayer(number)) return this.playerTo(plus(from, shift));
    if (!this.isMovable(number)) return `${this.nameOf(number)} is not for you to move.`;
    if (!this.piecesSlide) return this.carried(number, shift) ?? this.notThere(number);
    const lane = this.laneOf(number, pull);
    if (!lane || lane.along < SHORTEST_DRAG) return `${this.nameOf(number)} cannot go that way.`;
    const stop = lane.stops.findLast(({ far }) => far <= Math.max(1, Math.round(lane.along)));
    return stop?.play ?? this.notThere(number);
  }

  arrow(key, chosen) {
    const { game, board } = this;
    const goes = (stride, number) => isSameCell(signs(this.shiftOf(stride, number)), ARROWS[key].way);
    if (chosen !== null) {
      const strides = this.strides(game.trail, chosen).filter((stride) => goes(stride, chosen));
      return this.plainest(strides, chosen) ?? `${this.nameOf(chosen)} cannot go that way.`;
    }
    if (!board.hasPlayer && this.needsChoice) return "Choose a piece first, by a click or with N.";
    const isNamed = game.arrows.size && !board.walksFrom && (board.hasPlayer || !this.movable.size);
    const isByWay = (motion) => motion.lead !== undefined && (!board.hasPlayer || motion.lead === 0);
    const fits = (motion) =>
      isNamed ? game.arrows.get(motion.move.name) === key : isByWay(motion) && goes([motion], motion.lead);
    const length = ({ shifts }) => (board.hasPlayer ? this.lattice.lengthOf(shifts[0]) : 0);
    return this.only(cheapest(this.motions().filter(fits), length), "Nothing can go that way.");
  }

  // Whether a play only takes the piece that moved last further the same way.
  continues([motion, ...rest]) {
    const { move, before, isJump } = this.game.trail;
    if (rest.length || !move || isJump || motion.lead === undefined) return false;
    const last = new Motion(this.board, this.lattice, before, move);
    const isSamePiece = last.lead !== undefined && last.ends[last.lead] === motion.lead;
    return isSamePiece && isSameCell(signs(last.shifts[last.lead]), signs(motion.shifts[motion.lead]));
  }
}
