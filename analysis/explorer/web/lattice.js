// Where a board's cells lie, squares or hexagons, and the ways between them. Nothing here draws.
// It follows lattice.py and motion.py, by which the library's other pictures are drawn.

const SQUARE = {
  outline: [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]],
  steps: [[-1, 0], [0, 1], [1, 0], [0, -1]],
  skew: 0,
  rowHeight: 1,
};
const HEX = {
  outline: [0, 1, 2, 3, 4, 5].map((k) => [Math.sin, Math.cos].map((part) => part((k * Math.PI) / 3) / Math.sqrt(3))),
  steps: [...SQUARE.steps, [1, 1], [-1, -1]],
  skew: -0.5,
  rowHeight: Math.sqrt(3) / 2,
};

export const isSameCell = (a, b) => a[0] === b[0] && a[1] === b[1];
export const plus = (a, b) => [a[0] + b[0], a[1] + b[1]];
export const minus = (a, b) => [a[0] - b[0], a[1] - b[1]];
const gcd = (a, b) => (b ? gcd(b, a % b) : Math.abs(a));

// The cells whose centers lie on the line between two.
export function cellsBetween(origin, target) {
  const [down, right] = minus(target, origin);
  const parts = gcd(down, right);
  return Array.from({ length: parts - 1 }, (_, k) => plus(origin, [down, right].map((d) => (d * (k + 1)) / parts)));
}

export class Lattice {
  // Walls at the ends of a row of hexagons only pad it, and are left out unless `isWhole`.
  constructor(look, isWhole = false) {
    this.isSquare = look.lattice !== "hex";
    Object.assign(this, this.isSquare ? SQUARE : HEX, { look, cells: look.rows.map((row) => [...row]) });
    this.fences = new Set(look.fences.flatMap(([a, b]) => [String([a, b]), String([b, a])]));
    const isFree = (char) => this.isSquare || isWhole || !look.tiles[char].wall;
    this.spans = this.cells.map((row) => [Math.max(0, row.findIndex(isFree)), row.findLastIndex(isFree)]);
    const ends = this.spans.flatMap((span, row) => (span[1] < 0 ? [] : span.map((col) => col + this.skew * row)));
    const halfHeight = Math.max(...this.outline.map(([, y]) => y));
    this.first = [0.5 - Math.min(...ends), halfHeight];
    this.size = [Math.max(...ends) - Math.min(...ends) + 1, (this.cells.length - 1) * this.rowHeight + 2 * halfHeight];
  }

  // The x and y of some rows and columns, where neighbors are 1 apart.
  vector([down, right]) {
    return [right + this.skew * down, this.rowHeight * down];
  }

  // The other way round, in fractions of rows and columns.
  shiftOf([x, y]) {
    return [y / this.rowHeight, x - (this.skew * y) / this.rowHeight];
  }

  lengthOf(shift) {
    return Math.hypot(...this.vector(shift));
  }

  nearestCell(place) {
    const rounded = place.map((part) => Math.round(part) + 0);
    const distance = (cell) => this.lengthOf(minus(cell, place));
    return this.neighbors(rounded).reduce((best, cell) => (distance(cell) < distance(best) ? cell : best), rounded);
  }

  has([row, col]) {
    return col >= this.spans[row]?.[0] && col <= this.spans[row][1];
  }

  neighbors(cell) {
    return this.steps.map((step) => plus(cell, step));
  }

  areNeighbors(a, b) {
    return this.steps.some((step) => isSameCell(plus(a, step), b));
  }

  isFenced(a, b) {
    return this.fences.has(String([a, b]));
  }

  isOpen(cell, [row, col]) {
    return this.has([row, col]) && !this.look.tiles[this.cells[row][col]].wall && !this.isFenced(cell, [row, col]);
  }

  // Where a piece turns between two cells, with both ends, or null if it must jump.
  way(origin, target) {
    if (isSameCell(origin, target)) return [origin, target];
    if (this.isSquare && minus(target, origin).every((part) => Math.abs(part) === 1)) {
      const corners = [[origin[0], target[1]], [target[0], origin[1]]];
      const free = corners.filter((corner) => this.isOpen(origin, corner) && this.isOpen(corner, target));
      if (free.length === 2 && !this.fences.size) return [origin, target];
      return free.length ? [origin, free[0], target] : null;
    }
    const line = [origin, ...cellsBetween(origin, target), target];
    const isClear = line.slice(1, -1).every((cell, k) => this.isOpen(line[k], cell));
    const isStraight = this.areNeighbors(origin, line[1]) && !this.isTeleport(line);
    return isStraight && isClear && !this.isFenced(...line.slice(-2)) ? [origin, target] : null;
  }

  // A piece ends on the only twin of the tile that it stood on or stepped onto.
  isTeleport(line) {
    const [first, second, last] = [line[0], line[1], line.at(-1)].map(([row, col]) => this.cells[row]?.[col]);
    const { name, label } = this.look.tiles[last] ?? {};
    if (name === "floor" && !label) return false; // such as where a car of two cells began
    return line.length > 2 && [first, second].includes(last) && this.look.rows.join("").split(last).length === 3;
  }

  // A shortest walk that keeps off some cells.
  walk(origin, target, isTaken) {
    const ways = new Map([[String(origin), [origin]]]);
    for (const way of ways.values()) {
      if (isSameCell(way.at(-1), target)) return way;
      for (const near of this.neighbors(way.at(-1))) {
        const isNew = !ways.has(String(near));
        if (isNew && this.isOpen(way.at(-1), near) && !isTaken(near)) ways.set(String(near), [...way, near]);
      }
    }
    return [origin, target];
  }
}
