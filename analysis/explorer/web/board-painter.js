// A board's tiles, fences, goals and pieces on a canvas. The explorer and the editor both draw with it.

import { polygon, star, stroke, theme, trace, write } from "./drawing.js";
import { minus, plus } from "./lattice.js";

const LARGEST_CELL = 80;
const MARGIN = 12;
const GRID_COLOR = "#b4b8be";

export class BoardPainter {
  // The board is centered, and then zoomed and panned.
  constructor(canvas, lattice, { zoom, pan } = { zoom: 1, pan: [0, 0] }) {
    Object.assign(this, { lattice, look: lattice.look, size: [canvas.clientWidth, canvas.clientHeight] });
    const fitting = Math.min(LARGEST_CELL, ...this.size.map((side, axis) => (side - MARGIN) / lattice.size[axis]));
    this.scale = fitting * zoom;
    const corner = this.size.map((side, axis) => ((side - fitting * lattice.size[axis]) / 2) * zoom + pan[axis]);
    this.origin = this.beside(corner, lattice.first);
  }

  beside([x, y], [right, down]) {
    return [x + right * this.scale, y + down * this.scale];
  }

  // The pixel at which a piece on this cell stands.
  at(cell, offset = this.look.offset) {
    return this.beside(this.origin, this.lattice.vector(plus(cell, [offset, offset])));
  }

  // The rows and columns from one pixel to another.
  shiftBetween(from, to) {
    return this.lattice.shiftOf(minus(to, from).map((pixels) => pixels / this.scale));
  }

  // The cell under a pixel, or null beside the board.
  cellAt(pixel, offset = this.look.offset) {
    const cell = this.lattice.nearestCell(this.shiftBetween(this.at([0, 0], offset), pixel));
    return this.lattice.has(cell) ? cell : null;
  }

  outlineOf(cell, offset, share = 1) {
    const center = this.at(cell, offset);
    return this.lattice.outline.map(([x, y]) => this.beside(center, [x * share, y * share]));
  }

  *cellsInView() {
    for (const [row, [first, last]] of this.lattice.spans.entries()) {
      const [x, y] = this.at([row, 0], 0);
      if (y < -this.scale || y > this.size[1] + this.scale) continue;
      const end = Math.min(last, Math.ceil((this.size[0] - x) / this.scale));
      for (let col = Math.max(first, Math.floor(-x / this.scale)); col <= end; col++) yield [row, col];
    }
  }

  tiles(context, changes = []) {
    const { scale, lattice } = this;
    const changed = new Map(changes.map(([cell, char]) => [String(cell), char]));
    Object.assign(context, { strokeStyle: GRID_COLOR, lineWidth: 0.5 });
    for (const [row, col] of this.cellsInView()) {
      const tile = this.look.tiles[changed.get(`${row},${col}`) ?? lattice.cells[row][col]];
      const [x, y] = this.at([row, col], 0);
      if (lattice.isSquare) {
        const [left, top] = [x - scale / 2, y - scale / 2];
        Object.assign(context, { fillStyle: tile.color }).fillRect(left, top, scale + 0.5, scale + 0.5);
        if (scale >= 5 && !this.look.isPortrait) context.strokeRect(left, top, scale, scale);
      } else {
        polygon(context, this.outlineOf([row, col], 0), tile.color, GRID_COLOR, 0.8);
      }
      if (tile.label && scale >= 7) write(context, tile.label, [x, y], Math.max(8, scale * 0.45), tile.ink, scale);
    }
    this.fences(context);
  }

  fences(context) {
    const half = this.lattice.isSquare ? 0.5 : 0.5 / Math.sqrt(3);
    context.lineCap = "round";
    for (const [cell, neighbor] of this.look.fences) {
      const [x, y] = this.lattice.vector(minus(neighbor, cell));
      const middle = this.beside(this.at(cell, 0), [x / 2, y / 2]);
      trace(context, [half, -half].map((far) => this.beside(middle, [-y * far, x * far])));
      stroke(context, theme.ink, Math.max(2, this.scale / 12));
    }
  }

  goals(context) {
    const corner = this.lattice.isSquare ? [0.3, -0.3] : [0.24, -0.24];
    for (const cell of this.look.goals) star(context, this.beside(this.at(cell), corner), Math.max(4, this.scale / 5));
  }

  // Each leg is the cells of a way, or else the two ends of a jump, which is dotted.
  route(context, legs) {
    for (const isDotted of [false, true]) {
      context.beginPath();
      for (const { cells } of legs.filter(({ isJump }) => isJump === isDotted)) {
        cells.forEach((cell, k) => context[k ? "lineTo" : "moveTo"](...this.at(cell)));
      }
      context.setLineDash(isDotted ? [2, 6] : []);
      stroke(Object.assign(context, { lineCap: "round" }), `${theme.route}c0`, Math.max(1.5, this.scale / 14));
    }
    context.setLineDash([]);
  }

  // `growth` is 1 but for a piece that comes, goes or is in the air.
  piece(context, { style, cell }, isChosen = false, growth = 1) {
    const place = ([x, y]) => this.beside(this.at(cell), [x * growth, y * growth]);
    const edge = isChosen ? theme.route : style.hasEdge ? theme.ink : "transparent";
    polygon(context, style.outline.map(place), style.color, edge, isChosen ? 3.5 : 1);
    const scale = this.scale * growth;
    const room = (style.size[1] - 0.1) * scale;
    write(context, style.label, place(style.labelAt), style.labelHeight * scale, style.ink, room);
  }

  // The corners of so many rows and columns of square cells, a little inside them.
  cornersOf([row, col], [rows, cols], inset = 0.04) {
    const [top, left] = [row - 0.5 + inset, col - 0.5 + inset];
    const [bottom, right] = [top + rows - 2 * inset, left + cols - 2 * inset];
    return [[top, left], [bottom, left], [bottom, right], [top, right]].map((cell) => this.at(cell));
  }

  frame(context, { cell, style }, color, fill = "transparent") {
    polygon(context, this.cornersOf(cell, style.size), fill, color, 3);
  }

  // Each is open at the top, and has its number below.
  stacks(context) {
    this.look.stacks?.forEach(([top, left, height, width], number) => {
      trace(context, this.cornersOf([top, left], [height, width], 0.02));
      stroke(context, theme.ink, Math.max(1, this.scale / 25));
      const below = this.at([top + height - 0.2, left + (width - 1) / 2]);
      write(context, String(number + this.look.firstStack), below, Math.max(8, this.scale / 3), theme.ink);
    });
  }

  outline(context, cell, color) {
    polygon(context, this.outlineOf(cell), "transparent", color, 2.5);
  }
}
