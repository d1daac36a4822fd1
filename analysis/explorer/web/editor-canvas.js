// The editor's board. Until the kernel has answered for this very board, it shows only the tiles.

import { BoardPainter } from "./board-painter.js";
import { freshContext, shadeOf, theme, write } from "./drawing.js";

// A tile that looks like floor, as where a box begins, is told by its character.
export function draftTiles({ tiles, floor }) {
  const isBlank = (char, tile) => char !== floor && !tile.label && !tile.wall;
  return Object.fromEntries(tiles.map(([char, tile]) => [char, isBlank(char, tile) ? { ...tile, label: char } : tile]));
}

export function drawDraft(canvas, draft, answer) {
  const widths = (rows) => String(rows.map((row) => row.length));
  const isDrawn = answer?.look && widths(answer.look.rows) === widths(draft.rows);
  const look = isDrawn ? answer.look : { rows: draft.rows, tiles: draftTiles(draft.kit), goals: [], offset: 0 };
  const [painter, context] = [new BoardPainter(canvas, look), freshContext(canvas)];
  painter.tiles(context);
  if (!isDrawn) return painter;
  const offset = answer.for[1] === "what-if" ? 0 : look.offset;
  for (const [[row, col], text, share] of answer.marks ?? []) {
    const [[x, y], half] = [painter.at(row, col, offset), painter.scale * 0.36];
    context.fillStyle = share === null ? theme.ink : shadeOf(share);
    context.fillRect(x - half, y - half, 2 * half, 2 * half);
    write(context, text, [x, y], half, share === null || share > 0.4 ? theme.paper : theme.ink, 2 * half);
  }
  if (!answer.marks?.length) painter.route(context, (answer.route ?? []).map(([x, y]) => [y, x]));
  for (const piece of answer.pieces) painter.piece(context, piece);
  painter.goals(context);
  return painter;
}
