// The board that is being painted, with its past. Nothing here draws.
// A board is `rows`, and `settings` as they are typed. The kit's brushes say what each tile is.

import { isSameCell, minus, plus } from "./lattice.js";

const PIN_REACH = 0.4;

export const isSame = (a, b) => JSON.stringify(a) === JSON.stringify(b);

// The cells of a board, on which a thing may stand on another, as a box does on a goal.
class Grid {
  constructor(rows, kit) {
    Object.assign(this, { kit, cells: rows.map((row) => [...row]) });
  }

  get rows() {
    return this.cells.map((row) => row.join(""));
  }

  roleOf(tile) {
    return this.kit.brushes.find((brush) => brush.tile === tile)?.role ?? "ground";
  }

  // The upper and the lower of what a cell holds.
  layersAt([row, col]) {
    const tile = this.cells[row][col];
    return this.kit.stacks.find(([, , both]) => both === tile)?.slice(0, 2) ?? [tile, this.kit.floor];
  }

  find(tile) {
    const all = this.cells.flatMap((tiles, row) => tiles.map((_, col) => [row, col]));
    return all.filter((cell) => this.layersAt(cell)[0] === tile);
  }

  // The cells of whatever can be picked up by this one.
  thingAt(cell) {
    const [tile] = this.layersAt(cell);
    return { ground: [], body: this.find(tile) }[this.roleOf(tile)] ?? [cell];
  }

  lift(cells) {
    for (const [row, col] of cells) this.cells[row][col] = this.layersAt([row, col])[1];
  }

  stacked(tile, [row, col]) {
    const pair = [tile, this.cells[row][col]];
    return this.kit.stacks.find((stack) => isSame(stack.slice(0, 2).sort(), [...pair].sort()))?.[2];
  }

  hasRoomFor(tile, [row, col]) {
    const there = this.cells[row]?.[col];
    return there !== undefined && Boolean(this.stacked(tile, [row, col]) || !this.thingAt([row, col]).length);
  }

  // A marker is never painted over, and floor takes only the upper layer away.
  paint(tile, cell) {
    const [[row, col], [upper, lower], { floor }] = [cell, this.layersAt(cell), this.kit];
    if (tile === upper || (tile === lower && tile !== floor)) return;
    if (this.roleOf(upper) === "marker") {
      this.cells[row][col] = this.stacked(tile, cell) ?? (tile === floor ? upper : this.cells[row][col]);
      return;
    }
    if (!this.stacked(tile, cell)) this.lift(this.thingAt(cell));
    if (tile !== floor || lower === floor) this.cells[row][col] = this.stacked(tile, cell) ?? tile;
  }
}

export class Draft {
  constructor(board, kit) {
    Object.assign(this, { board, kit, past: [], future: [] });
  }

  get grid() {
    return new Grid(this.board.rows, this.kit);
  }

  get shape() {
    return [this.board.rows.length, [...this.board.rows[0]].length];
  }

  // Changes with the same `stroke` are undone together.
  set(changes, stroke = {}) {
    const board = { ...this.board, ...changes };
    if (isSame(board, this.board)) return;
    if (stroke !== this.lastStroke) this.past.push(this.board);
    Object.assign(this, { board, future: [], lastStroke: stroke });
  }

  setSetting(name, text, stroke) {
    this.set({ settings: { ...this.board.settings, [name]: text } }, stroke);
  }

  // Takes text as it stands: its rows, and a line for each setting. Says whether it is a board of a size that fits.
  retype(text, stroke) {
    const [rows, settings] = [[], { ...this.board.settings }];
    for (const line of text.replace(/^\n+|\n+$/g, "").split("\n")) {
      const [name, ...value] = line.split("=");
      if (value.length && Object.hasOwn(settings, name)) settings[name] = value.join("=");
      else rows.push([...line]);
    }
    const width = rows.reduce((most, row) => Math.max(most, row.length), 0);
    const fits = width > 0 && width * rows.length <= this.kit.mostCells;
    const padded = (row) => row.join("") + this.kit.floor.repeat(width - row.length);
    if (fits) this.set({ rows: rows.map(padded), settings }, stroke);
    return fits;
  }

  // A board from the History, whose puzzle may have had other settings then.
  fitted({ rows, settings }) {
    const own = Object.entries(this.board.settings).map(([name, text]) => [name, settings[name] ?? text]);
    return { rows, settings: Object.fromEntries(own) };
  }

  undo() {
    this.step(this.past, this.future);
  }

  redo() {
    this.step(this.future, this.past);
  }

  step(source, target) {
    if (!source.length) return;
    target.push(this.board);
    [this.board, this.lastStroke] = [source.pop(), null];
  }

  resize(height, width) {
    const cells = (text = "") => Array.from({ length: width }, (_, col) => [...text][col] ?? this.kit.floor);
    this.set({ rows: Array.from({ length: height }, (_, row) => cells(this.board.rows[row]).join("")) });
  }

  // A brush for a new body takes the first letter that is free now, whatever the kernel has seen.
  brushNamed(name) {
    const [brush, text] = [this.kit.brushes.find((each) => each.name === name), this.board.rows.join("")];
    return (brush.isNew && this.kit.brushes.find(({ isNew, tile }) => isNew && !text.includes(tile))) || brush;
  }

  // The cell of a setting that is a place on the board.
  pinOf(name) {
    return this.board.settings[name].match(/-?\d+/g)?.map(Number) ?? [];
  }

  // Each of these begins a stroke, and returns the function that takes it on to another cell.

  pinning(place, lattice) {
    const name = this.kit.pins.find((pin) => lattice.lengthOf(minus(this.pinOf(pin), place)) < PIN_REACH);
    const stroke = (cell) => this.setSetting(name, cell.join(", "), stroke);
    return name && stroke;
  }

  // From where the stroke began, so that a thing which is dragged across others leaves them be.
  dragging(from) {
    const [{ rows }, cells, [tile]] = [this.board, this.grid.thingAt(from), this.grid.layersAt(from)];
    const stroke = (cell) => {
      const [grid, targets] = [new Grid(rows, this.kit), cells.map((part) => plus(part, minus(cell, from)))];
      grid.lift(cells);
      if (!targets.every((target) => grid.hasRoomFor(tile, target))) return;
      for (const target of targets) grid.paint(tile, target);
      this.set({ rows: grid.rows }, stroke);
    };
    return cells.length > 0 && stroke;
  }

  // A marker moves to the stroke's end, and a body lies along it. Any other tile covers each cell passed.
  painting(from, { tile, role }) {
    const [{ rows }, isOne] = [this.board, role === "marker" || role === "body"];
    let last = from;
    const stroke = (cell) => {
      const grid = isOne ? new Grid(rows, this.kit) : this.grid;
      const cells = { marker: [cell], body: lineOf(from, straightened(from, cell)) }[role] ?? lineOf(last, cell);
      if (isOne) grid.lift(grid.find(tile));
      for (const target of cells) grid.paint(tile, target);
      if (!isOne || grid.find(tile).length) this.set({ rows: grid.rows }, stroke);
      last = cell;
    };
    return stroke;
  }
}

// A fast pointer skips cells, so those between are painted too.
function lineOf(from, to) {
  if (isSameCell(from, to)) return [from];
  const shift = minus(to, from);
  const steps = Math.max(...shift.map(Math.abs));
  return Array.from({ length: steps + 1 }, (_, k) => plus(from, shift.map((part) => Math.round((part * k) / steps))));
}

function straightened(from, to) {
  const [down, right] = minus(to, from).map(Math.abs);
  return down > right ? [to[0], from[1]] : [from[0], to[1]];
}
