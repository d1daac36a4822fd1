// The explorer's board: the current state, gliding from the one before, and played by pointer.

import { BoardPainter } from "./board-painter.js";
import { Backdrop, freshContext, theme } from "./drawing.js";
import { followed, piecesIn } from "./pieces.js";
import { Viewport } from "./viewport.js";

const GLIDE_MS = 130;
const SMALLEST_CELL = 24;

export class BoardView {
  // `actions` has attempt(moves), say(text) and inspect(cell).
  constructor(canvas, game, gestures, actions) {
    Object.assign(this, { canvas, game, gestures, actions, board: game.data.board, backdrop: new Backdrop() });
    Object.assign(this, { chosen: null, inspected: null, pieces: piecesIn(this.board, game.state), origins: [] });
    this.viewport = new Viewport(
      canvas,
      {
        redraw: () => this.draw(),
        click: (pixel, event) => this.onClick(this.painter.cellAt(pixel), event),
        grabs: (pixel) => this.pieceAt(pixel) >= 0,
        dragging: (from, to) => this.hold(this.pieceAt(from), this.shiftBetween(from, to)),
        drop: (from, to) => this.onDrop(this.pieceAt(from), this.shiftBetween(from, to)),
      },
      Math.max(2, this.board.rows.length, this.board.rows[0].length),
    );
    canvas.oncontextmenu = (event) => {
      const cell = this.painter.cellAt(this.viewport.pixelOf(event));
      if (!cell || !game.hints) return;
      event.preventDefault();
      actions.inspect(cell);
    };
  }

  at(row, col) {
    return this.painter.at(row, col);
  }

  get focus() {
    const { row, col } = this.pieces[this.chosen ?? 0] ?? { row: 0, col: 0 };
    return this.at(row, col);
  }

  pieceAt(pixel) {
    const cell = this.painter.cellAt(pixel);
    return cell ? this.gestures.pieceAt(cell) : -1;
  }

  shiftBetween(from, to) {
    return [1, 0].map((axis) => (to[axis] - from[axis]) / this.painter.scale);
  }

  // The player needs no choosing, and the arrow keys then go by the moves' names.
  choose(number) {
    this.chosen = number < 0 || (this.board.hasPlayer && number === 0) ? null : number;
    this.draw();
  }

  onClick(cell, event) {
    if (!cell) return this.choose(-1);
    if (this.game.hints && (event.shiftKey || this.isInspecting)) return this.actions.inspect(cell);
    const number = this.gestures.pieceAt(cell);
    if (number < 0) return this.actions.attempt(this.gestures.clickOnCell(cell, this.chosen));
    const moves = this.gestures.clickOnPiece(number);
    // A piece that another one moves, as a box or a sliding tile, is not what the arrow keys should steer.
    const isPushed = moves[0]?.shifts.filter((shift) => shift.some(Boolean)).length > 1;
    this.choose(isPushed ? -1 : number);
    if (moves.length) this.actions.attempt(moves);
    else if (this.chosen !== null) this.actions.say("Drag it, press an arrow, or click where it should go.");
  }

  hold(number, shift) {
    this.held = number === null ? null : { number, shift };
    this.draw();
  }

  onDrop(number, shift) {
    this.hold(null);
    if (Math.hypot(...shift) < 0.3) return;
    const moves = this.gestures.drag(number, shift.map(Math.round).some(Boolean) ? shift : shift.map((s) => 2 * s));
    if (!this.board.hasPlayer) this.choose(number);
    this.actions.attempt(moves);
  }

  // The game has gone to another state.
  update() {
    const [before, after] = [this.pieces, piecesIn(this.board, this.game.state)];
    const ends = followed(before, after);
    this.origins = after.map((piece) => before[ends.indexOf(piece)]);
    this.chosen = ends[this.chosen] ? after.indexOf(ends[this.chosen]) : null;
    this.pieces = after;
    this.glideBegan = matchMedia("(prefers-reduced-motion)").matches ? 0 : performance.now();
    if (this.painter) this.viewport.follow(this.focus);
    this.draw();
  }

  draw() {
    const { canvas, board, game, viewport } = this;
    if (!canvas.clientWidth) return;
    const isFirst = !this.painter;
    const painter = (this.painter = new BoardPainter(canvas, board, viewport));
    if (isFirst && board.hasPlayer && painter.scale < SMALLEST_CELL * 0.6) {
      viewport.zoomBy(SMALLEST_CELL / painter.scale, this.focus);
      return this.update();
    }
    const [context, change] = [freshContext(canvas), board.changeOf[game.state]];
    const key = [viewport.zoom, viewport.pan, change];
    this.backdrop.draw(context, key, (backdrop) => painter.tiles(backdrop, board.changes[change]));
    if (board.hasRoute) painter.route(context, game.route.map((state) => [board.row[state], board.col[state]]));

    const toGo = Math.max(0, 1 - (performance.now() - this.glideBegan) / GLIDE_MS) || 0;
    this.pieces.forEach((piece, k) => {
      const origin = this.origins[k] ?? piece;
      const isHeld = this.held && (this.held.number === k || board.hasRoute);
      const glide = [(origin.row - piece.row) * toGo, (origin.col - piece.col) * toGo];
      const [down, right] = isHeld ? this.held.shift : glide;
      painter.piece(context, { ...piece, row: piece.row + down, col: piece.col + right }, k === this.chosen);
    });
    painter.goals(context);
    if (this.inspected) painter.outline(context, this.inspected, theme.live);
    cancelAnimationFrame(this.frame);
    if (toGo) this.frame = requestAnimationFrame(() => this.draw());
  }
}

export function drawGoal(canvas, board) {
  const [painter, context] = [new BoardPainter(canvas, board), freshContext(canvas)];
  painter.tiles(context);
  for (const piece of board.goalPieces) painter.piece(context, piece);
}
