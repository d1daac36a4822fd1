// Where the pieces stand, and which goes where in a move, by the rules of motion.py. Nothing here draws.
// A position is a state and, where walking is no move, the `cell` on which the player stands.

import { cellsBetween, isSameCell, minus, plus } from "./lattice.js";

export function piecesIn(board, { state, cell }) {
  const [flat, anchor] = [board.arrangements[board.arrangementOf[state]], [board.row[state], board.col[state]]];
  return Array.from({ length: flat.length / 3 }, (_, k) => ({
    style: board.styles[flat[3 * k]],
    cell: (k === 0 && cell) || plus(anchor, flat.slice(3 * k + 1, 3 * k + 3)),
  }));
}

export const changesIn = (board, { state }) => board.changes[board.changeOf[state]];
export const covers = ({ style, cell }, target) =>
  minus(target, cell).every((d, axis) => d >= 0 && d < style.size[axis]);

const centerOf = ({ style, cell }) => plus(cell, style.size.map((side) => (side - 1) / 2));
const likeness = ({ style }) => style.kind;
const appearance = ({ style }) => [style.kind, style.name, style.color, style.label].join("\n");
export const placed = (piece) => `${appearance(piece)}\n${piece.cell}`;

// What each piece before a move is after it. Those that vanish, or cannot be followed, are left out.
function followed(before, after, paths) {
  const [ends, left, arrived] = [new Map(), new Set(before), new Set(after)];
  const pair = (old, now) => {
    ends.set(old, now);
    left.delete(old);
    arrived.delete(now);
  };
  const groups = (key) => {
    const found = new Map([...left].map((piece) => [key(piece), [[], []]]));
    [left, arrived].forEach((pieces, side) => pieces.forEach((piece) => found.get(key(piece))?.[side].push(piece)));
    return [...found.values()].filter(([, news]) => news.length);
  };
  const pairInPlace = (key) => {
    for (const [olds, news] of groups((piece) => `${key(piece)}\n${piece.cell}`)) {
      olds.slice(0, news.length).forEach((old, k) => pair(old, news[k]));
    }
  };
  const on = (pieces, cell) => [...pieces].filter((piece) => isSameCell(piece.cell, cell));
  for (const path of paths.filter(({ length }) => length > 1)) {
    const options = on(left, path[0]).flatMap((old) => on(arrived, path.at(-1)).map((now) => [old, now]));
    const found = options.find(([old, now]) => likeness(old) === likeness(now));
    if (found) pair(...found);
  }
  pairInPlace(appearance);
  const cellsOf = (pieces) => [...pieces].map(({ cell }) => String(cell)).sort().join(" ");
  if (paths.length || cellsOf(left) === cellsOf(arrived)) pairInPlace(likeness);
  for (const key of paths.length ? [] : [appearance, likeness]) {
    for (const [olds, news] of groups(key)) movers(olds, news).forEach((found) => pair(...found));
  }
  return ends;
}

// Pair like pieces that all go one way, or find the one that jumps over the others.
function movers(olds, news) {
  if (olds.length === news.length) {
    const pairings = [[0, 1], [1, 0]].map(([major, minor]) => {
      const order = (a, b) => a.cell[major] - b.cell[major] || a.cell[minor] - b.cell[minor];
      const targets = [...news].sort(order);
      return [...olds].sort(order).map((old, k) => [old, targets[k]]);
    });
    const direction = ([old, now]) => String(minus(now.cell, old.cell).map(Math.sign));
    return pairings.find((pairs) => new Set(pairs.map(direction)).size === 1) ?? [];
  }
  const jumpsTheRest = (old) => {
    const line = [old.cell, ...cellsBetween(old.cell, news[0].cell)];
    return olds.every(({ cell }) => line.some((passed) => isSameCell(passed, cell)));
  };
  const jumper = news.length === 1 && olds.find(jumpsTheRest);
  return jumper ? [[jumper, news[0]]] : [];
}

// What a move does on the board. Pieces are numbered by their places in `before` and `after`.
export class Motion {
  constructor(board, lattice, from, move) {
    Object.assign(this, { board, lattice, from, move, paths: [...move.paths], before: piecesIn(board, from) });
    this.to = { state: move.to, cell: move.cell };
    if (move.cell && this.paths.length) {
      const isTaken = (cell) => this.before.slice(1).some((piece) => covers(piece, cell));
      this.paths[0] = [...lattice.walk(this.before[0].cell, this.paths[0][0], isTaken), ...this.paths[0].slice(1)];
    }
    this.after = piecesIn(board, this.to);
    const ends = followed(this.before, this.after, this.paths);
    this.ends = this.before.map((piece) => this.after.indexOf(ends.get(piece)));
    this.shifts = this.before.map((piece) => minus(centerOf(ends.get(piece) ?? piece), centerOf(piece)));
    this.movers = [...this.before.keys()].filter((number) => this.shifts[number].some(Boolean));
  }

  // The piece by which a player knows the move: the player, or else a tile rather than the blank.
  get lead() {
    const isLabeled = (number) => !this.board.hasPlayer && this.before[number].style.label;
    return this.movers.find(isLabeled) ?? this.movers[0];
  }

  // The cells on which a piece or a tile is not what it was.
  get changed() {
    const [before, after] = [[this.before, this.from], [this.after, this.to]].map(([pieces, position]) => {
      const tiles = changesIn(this.board, position).map(([cell, char]) => [char + cell, cell]);
      return new Map([...pieces.map((piece) => [placed(piece), piece.cell]), ...tiles]);
    });
    const differing = [...before, ...after].filter(([key]) => !before.has(key) || !after.has(key));
    return [...new Map(differing.map(([, cell]) => [String(cell), cell])).values()];
  }

  brings(number, cell) {
    return this.movers.includes(number) && covers(this.after[this.ends[number]], cell);
  }

  // The cells at which a piece begins, turns and ends, and whether it leaves the ground.
  legOf(number) {
    const [old, now] = [this.before[number], this.after[this.ends[number]]];
    const told = this.paths.find((path) => path.length > 1 && isSameCell(path[0], old.cell));
    const way = told ?? this.lattice.way(old.cell, now.cell);
    const passed = (way ?? []).slice(1).flatMap((cell, k) => cellsBetween(way[k], cell));
    const isSmall = [old, now].every(({ style }) => style.size.every((side) => side === 1));
    const isOver = isSmall && passed.some((cell) => this.before.some((piece) => isSameCell(piece.cell, cell)));
    return { cells: way ?? [old.cell, now.cell], isJump: !way || isOver };
  }
}
