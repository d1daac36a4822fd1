// A board's tiles, goals and pieces on a canvas. The explorer and the editor both draw with it.

import { polygon, star, stroke, theme, trace, write } from "./drawing.js";

const LARGEST_CELL = 80;

export class BoardPainter {
  // `look` has rows, tiles, goals and offset. The board is centered, and then zoomed and panned.
  constructor(canvas, look, { zoom, pan } = { zoom: 1, pan: [0, 0] }) {
    this.look = look;
    this.cells = look.rows.map((row) => [...row]);
    this.shape = [this.cells.length, this.cells[0].length];
    this.size = [canvas.clientWidth, canvas.clientHeight];
    const fitting = Math.min(LARGEST_CELL, (this.size[0] - 12) / this.shape[1], (this.size[1] - 12) / this.shape[0]);
    this.scale = fitting * zoom;
    this.left = ((this.size[0] - fitting * this.shape[1]) / 2) * zoom + pan[0];
    this.top = ((this.size[1] - fitting * this.shape[0]) / 2) * zoom + pan[1];
  }

  // The pixel at which a piece on this cell stands.
  at(row, col, offset = this.look.offset) {
    return [this.left + (col + 0.5 + offset) * this.scale, this.top + (row + 0.5 + offset) * this.scale];
  }

  // The cell under a pixel, or null beside the board.
  cellAt([x, y], offset = this.look.offset) {
    const cell = [y - this.top, x - this.left].map((pixel) => Math.floor(pixel / this.scale - offset));
    return cell.every((index, axis) => index >= 0 && index < this.shape[axis]) ? cell : null;
  }

  tiles(context, changes = []) {
    const { scale, left, top } = this;
    const changed = new Map(changes.map(([cell, char]) => [String(cell), char]));
    const inView = (origin, axis) => {
      const first = Math.max(0, Math.floor(-origin / scale));
      const count = Math.min(this.shape[axis], Math.ceil((this.size[1 - axis] - origin) / scale)) - first;
      return Array.from({ length: Math.max(0, count) }, (_, k) => first + k);
    };
    Object.assign(context, { strokeStyle: "#b4b8be", lineWidth: 0.5 });
    for (const row of inView(top, 0)) {
      for (const col of inView(left, 1)) {
        const tile = this.look.tiles[changed.get(`${row},${col}`) ?? this.cells[row][col]];
        const [x, y] = [left + col * scale, top + row * scale];
        Object.assign(context, { fillStyle: tile.color }).fillRect(x, y, scale + 0.5, scale + 0.5);
        if (scale >= 5) context.strokeRect(x, y, scale, scale);
        if (tile.label && scale >= 7) {
          write(context, tile.label, [x + scale / 2, y + scale / 2], Math.max(8, scale * 0.45), tile.ink, scale);
        }
      }
    }
  }

  goals(context) {
    for (const [row, col] of this.look.goals) star(context, this.at(row - 0.3, col + 0.3), Math.max(4, this.scale / 5));
  }

  route(context, cells) {
    trace(context, cells.map((cell) => this.at(...cell)));
    stroke(context, `${theme.route}c0`, Math.max(1.5, this.scale / 14));
  }

  piece(context, { style, row, col }, isChosen = false) {
    const [x, y] = this.at(row, col);
    const place = ([dx, dy]) => [x + dx * this.scale, y + dy * this.scale];
    polygon(context, style.outline.map(place), style.color, isChosen ? theme.route : theme.ink, isChosen ? 3.5 : 1);
    write(context, style.label, place(style.labelAt), style.labelHeight * this.scale, style.ink, 0.7 * this.scale);
  }

  outline(context, [row, col], color) {
    Object.assign(context, { strokeStyle: color, lineWidth: 2.5 });
    context.strokeRect(...this.at(row - 0.5, col - 0.5), this.scale, this.scale);
  }
}
