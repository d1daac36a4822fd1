// The board that is being painted, with its past. Nothing here draws.

export class Draft {
  constructor(rows, kit) {
    Object.assign(this, { rows, kit, past: [] });
  }

  get shape() {
    return [this.rows.length, [...this.rows[0]].length];
  }

  tileAt([row, col]) {
    return [...this.rows[row]][col];
  }

  isSingle(cell) {
    return this.kit.singles.includes(this.tileAt(cell));
  }

  // What follows, until the next of these, is undone together.
  beginStroke() {
    if (String(this.past.at(-1)) !== String(this.rows)) this.past.push(this.rows);
  }

  undo() {
    const now = String(this.rows);
    while (this.past.length && String(this.rows) === now) this.rows = this.past.pop();
  }

  // A tile that stands once moves, and is never painted over.
  paint([row, col], char) {
    if (this.isSingle([row, col])) return;
    const { singles, floor } = this.kit;
    const rows = this.rows.map((text) => [...(singles.includes(char) ? text.replaceAll(char, floor) : text)]);
    rows[row][col] = char;
    this.rows = rows.map((cells) => cells.join(""));
  }

  // From where the stroke began, so that a tile which is dragged across others leaves them be.
  dragTo(cell, char) {
    const dragged = this.rows;
    this.rows = this.past.at(-1);
    if (this.isSingle(cell) && this.tileAt(cell) !== char) this.rows = dragged;
    else this.paint(cell, char);
  }

  resize(height, width) {
    if (Math.min(height, width) < 1 || height * width > this.kit.mostCells) return;
    const cells = (text = "") => Array.from({ length: width }, (_, col) => [...text][col] ?? this.kit.floor);
    this.rows = Array.from({ length: height }, (_, row) => cells(this.rows[row]).join(""));
  }
}
