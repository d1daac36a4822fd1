// The explorer's board: the current position, reached by a glide, and played by pointer and by arrows.

import { BoardPainter } from "./board-painter.js";
import { Backdrop, freshContext, theme } from "./drawing.js";
import { Gestures, SHORTEST_DRAG } from "./gestures.js";
import { piecesDuring } from "./glide.js";
import { Lattice, isSameCell, plus } from "./lattice.js";
import { Motion, changesIn, piecesIn } from "./pieces.js";
import { Pointing } from "./pointing.js";
import { SLIP_PIXELS, Viewport } from "./viewport.js";

const GLIDE_MS = 140;
const LONGEST_GLIDE_MS = 500;
const SMALLEST_CELL = 24;

export class BoardView {
  // `actions` has attempt(moves, isExtension), tell(text) and inspect(cell).
  constructor(canvas, game, actions) {
    const { board } = game.data;
    const lattice = new Lattice(board);
    Object.assign(this, { canvas, game, actions, board, lattice, gestures: new Gestures(game, lattice) });
    Object.assign(this, { chosen: null, inspected: null, play: [], backdrop: new Backdrop(), legs: new WeakMap() });
    this.pointing = board.isPortrait ? new Pointing(game) : null;
    this.viewport = new Viewport(
      canvas,
      {
        redraw: () => this.draw(),
        click: (pixel, event) => this.onClick(this.painter.cellAt(pixel), event),
        grabs: (pixel) => this.pieceAt(pixel) >= 0,
        dragging: (from, to) => this.onDrag(from, to),
        drop: (from, to) => this.onDrop(from, to),
      },
      Math.max(2, ...lattice.size),
    );
    canvas.oncontextmenu = (event) => {
      const cell = this.painter.cellAt(this.viewport.pixelOf(event));
      if (!cell || !game.hints || board.isPortrait) return;
      event.preventDefault();
      actions.inspect(cell);
    };
  }

  get pieces() {
    return piecesIn(this.board, this.game.trail);
  }

  get focus() {
    return this.painter.at(this.pieces[this.chosen ?? 0]?.cell ?? [0, 0]);
  }

  pieceAt(pixel) {
    const cell = this.painter.cellAt(pixel);
    return cell ? this.gestures.pieceAt(cell) : -1;
  }

  // Null leaves the arrows to the player.
  choose(number) {
    this.chosen = number;
    if (this.pointing) this.pointing.clicks = [];
    this.actions.tell();
    this.draw();
  }

  // Where there is a player, a choice is for one gesture, so that a walk is never taken for a push.
  spendChoice() {
    if (this.board.hasPlayer && this.chosen !== null) this.choose(null);
  }

  get choiceInWords() {
    if (this.pointing) return this.pointing.inWords;
    if (this.chosen === null) return "";
    const name = this.gestures.nameOf(this.chosen);
    if (this.board.hasPlayer) return `${name} is chosen: the next click or arrow moves it. Escape lets it go.`;
    return `${name} is chosen. Click its place, drag it or press an arrow.`;
  }

  chooseNext(way) {
    const { gestures, pieces } = this;
    const numbers = [...pieces.keys()].filter((number) => gestures.needsChoice && gestures.isMovable(number));
    const ring = this.board.hasPlayer ? [null, ...numbers] : numbers;
    const place = ring.includes(this.chosen) ? ring.indexOf(this.chosen) + way : Math.min(0, way);
    if (numbers.length) this.answer({ chosen: ring.at(place % ring.length) });
  }

  // Carries out what a gesture means.
  answer(meaning) {
    const { gestures, actions } = this;
    if (typeof meaning === "string") return actions.attempt(meaning);
    if (Array.isArray(meaning)) return actions.attempt(meaning.map(({ move }) => move), gestures.continues(meaning));
    this.choose(meaning.chosen);
  }

  // Carries out what pointing at a picture means.
  point(meaning) {
    if (meaning) this.actions.attempt(meaning);
    else this.actions.tell();
    this.draw();
  }

  // Shows on the picture what a move would do, or nothing.
  preview(move) {
    if (!this.pointing || move === this.previewed) return;
    this.previewed = move;
    this.draw();
  }

  onClick(cell, event) {
    if (!cell) return this.choose(null);
    if (this.pointing) return this.point(this.pointing.click(cell));
    if (this.game.hints && (event.shiftKey || this.isInspecting)) return this.actions.inspect(cell);
    this.answer(this.gestures.click(cell, this.chosen));
  }

  onDrag(from, to) {
    const [number, pull] = [this.pieceAt(from), this.painter.shiftBetween(from, to)];
    if (this.lattice.lengthOf(pull) >= SHORTEST_DRAG) this.spendChoice();
    this.held = { number, shift: this.pointing ? pull : this.gestures.heldShift(number, pull) };
    this.draw();
  }

  // Answers false if the press was too short for a drag.
  onDrop(from, to) {
    const [pull, number, { gestures }] = [this.painter.shiftBetween(from, to), this.pieceAt(from), this];
    const ends = [from, to].map((pixel) => this.painter.cellAt(pixel));
    const isShort = this.pointing ? !ends[1] || isSameCell(...ends) : this.lattice.lengthOf(pull) < SHORTEST_DRAG;
    const meaning = !isShort && (this.pointing ? this.pointing.drag(...ends) : gestures.drag(ends[0], pull));
    const isSlip = typeof meaning === "string" && Math.hypot(to[0] - from[0], to[1] - from[1]) <= SLIP_PIXELS;
    this.held = null;
    if (isShort || isSlip) {
      this.draw();
      return false;
    }
    if (this.pointing) return this.point(meaning);
    // With no player to steer, the arrows go on with the piece that was last touched.
    this.choose(!this.board.hasPlayer && gestures.needsChoice && gestures.isMovable(number) ? number : null);
    this.answer(meaning);
    if (this.play.every(({ movers }) => movers.length < 2)) this.play = []; // it has been carried there already
  }

  onArrow(key) {
    this.answer(this.gestures.arrow(key, this.chosen));
  }

  // Finds the chosen piece again: after some moves, before the last, or else as the only one of its kind.
  followChosen(trail) {
    const { chosen, shown, board } = this;
    if (chosen === null) return -1;
    if (this.play.length) return this.play.reduce((number, { ends }) => ends[number], chosen);
    if (shown.before === trail && !shown.isJump) {
      return new Motion(board, this.lattice, trail, shown.move).ends.indexOf(chosen);
    }
    const { kind } = piecesIn(board, shown)[chosen].style;
    const alike = [...this.pieces.keys()].filter((number) => this.pieces[number].style.kind === kind);
    return alike.length === 1 ? alike[0] : -1;
  }

  // The game has gone to another position, by these moves from the one shown if they are known.
  update(moves = []) {
    const { board, lattice, game } = this;
    if (this.shown !== game.trail) {
      this.play = [];
      for (const move of moves) this.play.push(new Motion(board, lattice, this.play.at(-1)?.to ?? this.shown, move));
      const chosen = this.followChosen(game.trail);
      Object.assign(this, { chosen: chosen >= 0 ? chosen : null, shown: game.trail, held: null, previewed: null });
      if (this.pointing) this.pointing.clicks = [];
      this.viewport.press = null; // a piece in the hand may no longer be where it was taken from
      this.glideBegan = matchMedia("(prefers-reduced-motion)").matches ? -Infinity : performance.now();
    }
    if (this.painter) this.viewport.follow(this.focus);
    this.draw();
  }

  get route() {
    return this.game.route.slice(1).map((step) => {
      if (!this.legs.has(step)) {
        const motion = new Motion(this.board, this.lattice, step.before, step.move);
        const ends = [motion.before[0].cell, motion.after[0].cell];
        const cells = step.move.paths.find(({ length }) => length > 1) ?? this.lattice.way(...ends);
        this.legs.set(step, { cells: cells ?? ends, isJump: !cells });
      }
      return this.legs.get(step);
    });
  }

  draw() {
    const { canvas, board, game, viewport, held, play } = this;
    if (!canvas.clientWidth) return;
    const isFirst = !this.painter;
    const painter = (this.painter = new BoardPainter(canvas, this.lattice, viewport));
    if (isFirst && board.hasPlayer && painter.scale < SMALLEST_CELL * 0.6) {
      viewport.zoomBy(SMALLEST_CELL / painter.scale, this.focus);
      return this.update();
    }
    const context = freshContext(canvas);
    const key = [viewport.zoom, viewport.pan, board.changeOf[game.state]];
    this.backdrop.draw(context, key, (backdrop) => painter.tiles(backdrop, changesIn(board, game.trail)));
    if (board.hasRoute) painter.route(context, this.route);

    const share = (performance.now() - this.glideBegan) / Math.min(LONGEST_GLIDE_MS, GLIDE_MS * play.length);
    cancelAnimationFrame(this.frame);
    if (share < 1 && !held) {
      for (const piece of piecesDuring(play, share)) painter.piece(context, piece, false, piece.growth);
      this.frame = requestAnimationFrame(() => this.draw());
    } else {
      const { pieces } = this;
      const carried = pieces.filter((_, k) => held && (held.number === k || board.hasRoute));
      pieces.forEach((piece, k) => carried.includes(piece) || painter.piece(context, piece, k === this.chosen));
      for (const piece of carried) painter.piece(context, { ...piece, cell: plus(piece.cell, held.shift) });
    }
    painter.goals(context);
    painter.stacks(context);
    for (const cell of (game.hints && board.stop?.cells) || []) painter.outline(context, cell, theme.dead);
    if (this.pointing) this.drawChoice(context);
    if (this.inspected) painter.outline(context, this.inspected, theme.live);
  }

  drawChoice(context) {
    const { painter, pointing } = this;
    const { chosen, others } = pointing.marks;
    for (const piece of others) painter.frame(context, piece, theme.live);
    for (const piece of chosen) painter.frame(context, piece, theme.route);
    for (const { piece, now } of this.previewed ? pointing.changesBy(this.previewed) : []) {
      painter.frame(context, piece, theme.live, theme.paper);
      if (now) painter.piece(context, now, false, 0.8);
    }
  }

  drawGoal(canvas) {
    const [painter, context, { goal }] = [new BoardPainter(canvas, this.lattice), freshContext(canvas), this.board];
    painter.tiles(context, goal.changes);
    for (const piece of goal.pieces) painter.piece(context, piece);
    painter.stacks(context);
  }
}
