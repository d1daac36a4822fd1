// The explorer: unpacks the data, and connects the game to its views and controls.

import { BoardView } from "./board-view.js";
import { coloringsOf, plainColoring } from "./colorings.js";
import { byId } from "./dom.js";
import { theme } from "./drawing.js";
import { Game } from "./game.js";
import { ARROWS } from "./gestures.js";
import { GraphView } from "./graph-view.js";
import { blendIn } from "./host.js";
import { listenToKeys } from "./keys.js";
import { rememberGame } from "./memory.js";
import { say, showBoardLegend, showCell, showGraphLegend, showHistory, showMoves, showStatus } from "./panel.js";
import { statesOn } from "./words.js";

const OPENS_WHOLE_UP_TO = 30000;
const PLAY_INTERVAL_MS = 280;
const ZOOM_STEP = 1.6;

class Explorer {
  constructor(data) {
    const game = (this.game = new Game(data));
    rememberGame(game);
    this.graph = new GraphView(byId("graph"), game, (state) => this.byHand(() => game.visit(state)));
    const actions = { attempt: (...play) => this.attempt(...play), inspect: (cell) => this.inspect(cell), say };
    this.board = data.board && new BoardView(byId("board"), game, actions);
    this.colorings = coloringsOf(data);
    document.body.classList.toggle("no-board", !this.board);
    byId("goal").hidden = !data.board?.goal;
    byId("goal-caption").textContent = data.board?.goal?.isOneOfMany ? "One of the goals" : "The goal";
    byId("arrows").hidden = !hasArrows(data, this.board);
    if (this.board) showBoardLegend(this.board);
    byId("coloring").append(...this.colorings.map(([name]) => new Option(name)));
    byId("scope").value = game.size > OPENS_WHOLE_UP_TO ? "near" : "whole";
    game.onChange = (moves) => this.update(moves);
    this.connectControls();
    this.applyOptions();
    blendIn(() => this.redraw());
  }

  connectControls() {
    const { game, graph, board } = this;
    byId("undo").onclick = () => this.byHand(() => game.undo());
    byId("reset").onclick = () => this.byHand(() => game.reset());
    byId("rescue").onclick = () => this.byHand(() => game.go(game.losingStep.before));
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
    listenToKeys(game, (key) => {
      if (board) board.onArrow(key);
      else this.attempt(game.moves.filter(({ name }) => ARROWS[key].names.test(name)).slice(0, 1));
    });
  }

  // Whatever the player does by hand stops the playback.
  byHand(action) {
    this.pause();
    say("");
    action();
  }

  // A gesture that fits no move may be one that the page cannot read, so only a button's refusal `isCertain`.
  attempt(moves, { isCertain = false, isExtension = false } = {}) {
    const { game } = this;
    if (game.isWon) return say("The game is won. Undo or reset to play on.");
    if (moves === null) return say("Several pieces can go that way: click one first.", true);
    if (moves.length) return this.byHand(() => (isExtension ? game.extend(moves[0]) : game.play(moves)));
    if (game.incomplete.has(game.state)) return say("This page holds no such move from here.", true);
    say(isCertain ? "That move is not allowed here." : "No move fits that. The buttons have them all.", true);
  }

  inspect(cell) {
    const { game, board, graph } = this;
    if (!board) return;
    const listed = cell && statesOn(game, cell);
    Object.assign(board, { inspected: cell, isInspecting: false });
    graph.marked = listed?.states ?? [];
    showCell(game, listed, (state) => this.byHand(() => game.visit(state)));
    say("");
    board.choose(-1);
    graph.drawSoon();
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

  update(moves) {
    const { game } = this;
    showStatus(game);
    showMoves(game, (move) => this.attempt(move ? [move] : [], { isCertain: true }));
    showHistory(game, (step) => this.byHand(() => game.go(step)));
    this.board?.update(moves);
    this.graph.update();
  }

  redraw() {
    this.board?.draw();
    this.graph.draw();
    if (!byId("goal").hidden) this.board.drawGoal(byId("goal-board"));
  }
}

// Arrows go by the names of moves, or by a player or a piece that goes somewhere.
function hasArrows({ moveNames, board }, view) {
  if (moveNames.some((name) => Object.values(ARROWS).some(({ names }) => names.test(name)))) return true;
  return Boolean(board && (board.hasPlayer || view.gestures.motions().some(({ movers }) => movers.length)));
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
