// The explorer: unpacks the data, and connects the game to its views and controls.

import { BoardView, drawGoal } from "./board-view.js";
import { coloringsOf, plainColoring } from "./colorings.js";
import { byId } from "./dom.js";
import { theme } from "./drawing.js";
import { Game } from "./game.js";
import { Gestures } from "./gestures.js";
import { GraphView } from "./graph-view.js";
import { blendIn } from "./host.js";
import { listenToKeys } from "./keys.js";
import { say, showBoardLegend, showCell, showGraphLegend, showHistory, showMoves, showStatus } from "./panel.js";

const OPENS_WHOLE_UP_TO = 30000;
const PLAY_INTERVAL_MS = 280;
const ZOOM_STEP = 1.6;

class Explorer {
  constructor(data) {
    const game = (this.game = new Game(data));
    this.gestures = new Gestures(game);
    this.graph = new GraphView(byId("graph"), game, (state) => this.byHand(() => game.visit(state)));
    const actions = { attempt: (moves) => this.attempt(moves), inspect: (cell) => this.inspect(cell), say };
    this.board = data.board && new BoardView(byId("board"), game, this.gestures, actions);
    this.colorings = coloringsOf(data);
    document.body.classList.toggle("no-board", !this.board);
    byId("goal").hidden = !data.board?.goalPieces.length;
    if (this.board) showBoardLegend(data.board);
    byId("coloring").append(...this.colorings.map(([name]) => new Option(name)));
    byId("scope").value = game.size > OPENS_WHOLE_UP_TO ? "near" : "whole";
    game.onChange = () => this.update();
    this.connectControls();
    this.applyOptions();
    blendIn(() => this.redraw());
  }

  connectControls() {
    const { game, graph, board } = this;
    byId("undo").onclick = () => this.byHand(() => game.undo());
    byId("reset").onclick = () => this.byHand(() => game.reset());
    byId("rescue").onclick = () => this.byHand(() => game.returnTo(game.losingStep.before));
    byId("scrub").oninput = ({ target }) => this.byHand(() => game.scrub(target.valueAsNumber));
    byId("play").onclick = () => (this.timer ? this.pause() : this.playBest());
    byId("close").onclick = () => this.inspect(null);
    byId("inspect").onclick = () => {
      board.isInspecting = true;
      say("Click a cell to list its states.");
    };
    byId("hints").onchange = () => this.byHand(() => this.applyOptions());
    byId("coloring").onchange = () => this.applyOptions();
    byId("scope").onchange = () => {
      graph.viewport.fit();
      this.applyOptions();
    };
    for (const [name, view] of Object.entries({ graph, board })) {
      byId(`${name}-in`).onclick = () => view.viewport.zoomBy(ZOOM_STEP, view.focus);
      byId(`${name}-out`).onclick = () => view.viewport.zoomBy(1 / ZOOM_STEP, view.focus);
      byId(`${name}-fit`).onclick = () => view.viewport.zoomBy(0, view.focus);
    }
    listenToKeys(game, (key) => this.attempt(this.gestures.arrow(key, board?.chosen ?? null)));
  }

  // Whatever the player does by hand stops the playback.
  byHand(action) {
    this.pause();
    say("");
    action();
  }

  attempt(moves) {
    const { game } = this;
    if (game.isWon) return say("The game is won. Undo or reset to play on.");
    if (moves === null) return say("Several pieces can go that way: click one first.", true);
    if (moves.length) return this.byHand(() => game.play(moves));
    say(game.incomplete.has(game.state) ? "This page holds no such move from here." : "That move is not allowed.", true);
  }

  inspect(cell) {
    byId("cell").hidden = true;
    if (!this.board) return;
    Object.assign(this.board, { inspected: cell, isInspecting: false });
    this.board.choose(-1);
    say("");
    if (cell) showCell(this.game, cell, (state) => this.byHand(() => this.game.visit(state)));
  }

  playBest() {
    const { game } = this;
    if (game.position === game.best.length - 1) game.scrub(0);
    byId("play").textContent = "Pause";
    this.timer = setInterval(() => {
      game.scrub(game.position + 1);
      if (game.position === game.best.length - 1) this.pause();
    }, PLAY_INTERVAL_MS);
  }

  pause() {
    clearInterval(this.timer);
    this.timer = null;
    byId("play").textContent = "Play best";
  }

  applyOptions() {
    const { game, graph } = this;
    const [name, make] = this.colorings[byId("coloring").selectedIndex];
    game.hints = byId("hints").checked;
    document.body.classList.toggle("no-hints", !game.hints);
    if (!game.hints) this.inspect(null);
    graph.coloring = { name, ...(game.hints ? make() : plainColoring()) };
    graph.isNear = byId("scope").value === "near";
    showGraphLegend(game, graph.coloring);
    this.update();
  }

  update() {
    const { game } = this;
    showStatus(game);
    showMoves(game, (moves) => this.attempt(moves));
    showHistory(game, (step) => this.byHand(() => game.returnTo(step)));
    this.board?.update();
    this.graph.update();
  }

  redraw() {
    this.board?.draw();
    this.graph.draw();
    if (!byId("goal").hidden) drawGoal(byId("goal-board"), this.game.data.board);
  }
}

async function unpack(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

// A browser that cannot get this far, or through it, is left with the still picture.
unpack(byId("data").textContent).then((data) => {
  Object.assign(theme, data.theme);
  document.body.classList.remove("still");
  try {
    window.explorer = new Explorer(data);
  } finally {
    document.body.classList.toggle("still", !window.explorer);
  }
});
