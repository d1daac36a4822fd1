// Where the pieces stand in each state, and which went where. Nothing here draws.

export function piecesIn(board, state) {
  const flat = board.arrangements[board.arrangementOf[state]];
  return Array.from({ length: flat.length / 3 }, (_, k) => ({
    style: board.styles[flat[3 * k]],
    row: board.row[state] + flat[3 * k + 1],
    col: board.col[state] + flat[3 * k + 2],
  }));
}

export const covers = ({ style, row, col }, [r, c]) =>
  r >= row && r < row + style.size[0] && c >= col && c < col + style.size[1];

const centerOf = ({ style, row, col }) => [row + (style.size[0] - 1) / 2, col + (style.size[1] - 1) / 2];

// For each piece before a move, what it is after: the like one on its cell, or else the nearest that is left.
export function followed(before, after) {
  const [free, found] = [new Set(after), new Array(before.length)];
  const apart = (a, b) => Math.abs(a.row - b.row) + Math.abs(a.col - b.col);
  for (const reach of [0, Infinity]) {
    before.forEach((piece, k) => {
      const like = [...free].filter((other) => other.style.kind === piece.style.kind && apart(piece, other) <= reach);
      found[k] ??= like.sort((a, b) => apart(piece, a) - apart(piece, b))[0];
      free.delete(found[k]);
    });
  }
  return found;
}

// A move, with where each piece ends, and the rows and columns that it goes.
export function motionOf(board, state, move) {
  const [before, after] = [piecesIn(board, state), piecesIn(board, move.to)];
  const ends = followed(before, after);
  const shift = (piece, end) => centerOf(end ?? piece).map((part, axis) => part - centerOf(piece)[axis]);
  const shifts = before.map((piece, k) => shift(piece, ends[k]));
  return { ...move, ends, shifts, numbers: ends.map((end) => after.indexOf(end)) };
}
