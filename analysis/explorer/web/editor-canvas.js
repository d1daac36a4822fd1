// The editor's board. It shows the draft's own tiles, and adds what the kernel has said of this very board.

import { BoardPainter } from "./board-painter.js";
import { freshContext, polygon, shadeOf, theme, write } from "./drawing.js";
import { Lattice, plus } from "./lattice.js";
import { covers } from "./pieces.js";

// `scene` has the pieces and goals of a valid board, whose cells lie `origin` away from the draft's.
export function drawDraft(canvas, draft, scene, { marks = [], marksOffset = 0, route = [] }) {
  const { kit, board } = draft;
  const shifted = (cell) => plus(cell, scene.origin);
  const tiles = { ...(scene ? kit.look.tiles : kit.bareTiles) };
  for (const label of board.rows.join("")) tiles[label] ??= { label, color: theme.paper, ink: theme.ink }; // pasted
  const goals = scene ? scene.goals.map(shifted) : kit.pins.map((name) => draft.pinOf(name));
  const lattice = new Lattice({ ...kit.look, rows: board.rows, tiles, goals }, true);
  const [painter, context] = [new BoardPainter(canvas, lattice), freshContext(canvas)];
  painter.tiles(context);
  const pieces = (scene?.pieces ?? []).map((piece) => ({ ...piece, cell: shifted(piece.cell) }));
  if (route.length) painter.route(context, [{ cells: route.map(shifted), isJump: false }]);
  for (const piece of pieces) painter.piece(context, piece);
  for (const [place, text, share] of marks) {
    const cell = shifted(place);
    const size = pieces.some((piece) => covers(piece, cell)) ? 0.42 : 0.72;
    const color = share === null ? theme.ink : shadeOf(share);
    polygon(context, painter.outlineOf(cell, marksOffset, size), color, theme.paper);
    const [pixels, ink] = [painter.scale * size, share === null || share > 0.4 ? theme.paper : theme.ink];
    write(context, text, painter.at(cell, marksOffset), 0.55 * pixels, ink, pixels);
  }
  painter.goals(context);
  return painter;
}
