// The explorer: unpacks the data, and connects the game to its views and controls.

import { arrowsInWords } from "./arrows.js";
import { BoardView } from "./board-view.js";
import { coloringsOf, plainColoring } from "./colorings.js";
import { byId } from "./dom.js";
import { theme } from "./drawing.js";
import { Game } from "./game.js";
import { GraphView } from "./graph-view.js";
import { blendIn, passOnSaving } from "./host.js";
import { listenToKeys } from "./keys.js";
import { rememberGame } from "./saved-game.js";
import {
  fitButtons, markMoves, say, showBoardLegend, showCell, showGraphLegend, showHistory, showMoves, showStatus,
} from "./panel.js";
import { statesOn } from "./words.js";

const OPENS_WHOLE_UP_TO = 30000;
const PLAY_INTERVAL_MS = 280;
const ZOOM_STEP = 1.6;

class Explorer {
  constructor(data) {
    const game = (this.game = new Game(data));
    rememberGame(game);
    this.graph = new GraphView(byId("graph"), game, (state) => this.byHand(() => game.visit(state)));
    const actions = {
      attempt: (...play) => this.attempt(...play),
      inspect: (cell) => this.inspect(cell),
      tell: (text) => this.tell(text),
    };
    this.board = data.board && new BoardView(byId("board"), game, actions);
    this.colorings = coloringsOf(data);
    document.body.classList.toggle("no-board", !this.board);
    byId("goal").hidden = !data.board?.goal;
    byId("goal-caption").textContent = data.board?.goal?.isOneOfMany ? "One of the goals" : "The goal";
    const isPlayed = this.board && !data.board.isPortrait;
    const isSteered = isPlayed && this.board.gestures.movable.size > 0;
    byId("goal").classList.toggle("hint", Boolean(data.board?.goal?.isHint));
    byId("arrows").hidden = !(game.arrows.size || data.board?.hasPlayer || isSteered);
    byId("arrows").textContent = arrowsInWords(isSteered ? new Map() : game.arrows);
    byId("next").hidden = !(isSteered && this.board.gestures.needsChoice);
    byId("naming").textContent = isPlayed ? this.board.gestures.naming : "";
    byId("inspect").hidden = !isPlayed;
    if (data.board?.isPortrait) byId("board").ariaLabel = "The state. Click the cells that a move changes.";
    if (isPlayed) showBoardLegend(this.board);
    byId("coloring").append(...this.colorings.map(([name]) => new Option(name)));
    byId("scope").value = game.size > OPENS_WHOLE_UP_TO ? "near" : "whole";
    game.onChange = (moves) => this.update(moves);
    fitButtons(game);
    this.connectControls();
    this.applyOptions();
    blendIn(() => this.redraw());
    passOnSaving();
  }

  connectControls() {
    const { game, graph, board } = this;
    byId("undo").onclick = () => this.byHand(() => game.undo());
    byId("reset").onclick = () => this.byHand(() => game.reset());
    byId("rescue").onclick = () => this.byHand(() => game.go(game.losingStep.before));
    byId("scrub").oninput = ({ target }) => this.byHand(() => game.scrub(target.valueAsNumber));
    byId("play").onclick = () => (this.timer ? this.pause() : this.playBest());
    byId("all-rules").onclick = () => byId("about").classList.add("unfolded");
    byId("close").onclick = () => this.inspect(null);
    byId("inspect").onclick = () => {
      board.isInspecting = true;
      board.choose(null);
      this.tell("Click a cell to list its states.");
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
    const byName = (key) => {
      const named = game.moves.filter(({ name }) => game.arrows.get(name) === key);
      if (named.length === 1) return this.attempt(named);
      this.attempt(named.length ? "Several moves go that way: use a button." : "No move goes that way.");
    };
    const played = game.data.board?.isPortrait ? null : board;
    listenToKeys(game, played ? (key) => played.onArrow(key) : byName, (way) => played?.chooseNext(way));
  }

  // With nothing else to say, the page names the piece that is chosen.
  tell(text = "", isRefusal = false) {
    say(text || (this.board?.choiceInWords ?? ""), isRefusal);
    markMoves(this.board?.pointing?.options.map(({ move }) => move) ?? []);
  }

  // Whatever the player does by hand stops the playback.
  byHand(action) {
    this.pause();
    this.board?.spendChoice();
    action();
    this.tell();
  }

  // `moves` is a list, or else the reason why there are none.
  attempt(moves, isExtension = false) {
    const { game } = this;
    if (!game.isWon && Array.isArray(moves)) {
      return this.byHand(() => (isExtension ? game.extend(moves[0]) : game.play(moves)));
    }
    this.board?.spendChoice();
    if (game.isWon) return this.tell("The game is won. Undo or reset to play on.");
    this.tell(game.incomplete.has(game.state) ? "This page holds no such move from here." : moves, true);
  }

  inspect(cell) {
    const { game, board, graph } = this;
    if (!board) return;
    const listed = cell && statesOn(game, cell);
    Object.assign(board, { inspected: cell, isInspecting: false });
    graph.marked = listed?.states ?? [];
    showCell(game, listed, (state) => this.byHand(() => game.visit(state)));
    board.choose(null);
    graph.drawSoon();
  }

  playBest() {
    const { game } = this;
    this.board?.choose(null);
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
    this.board?.update(moves);
    const attempt = (move) => this.attempt(move ? [move] : "That move is not allowed here.");
    showMoves(game, attempt, (move) => this.board?.preview(move));
    showHistory(game, (step) => this.byHand(() => game.go(step)));
    this.graph.update();
  }

  redraw() {
    byId("all-rules").hidden = byId("rules").scrollHeight <= byId("rules").clientHeight + 1;
    this.board?.draw();
    this.graph.draw();
    if (!byId("goal").hidden) this.board.drawGoal(byId("goal-board"));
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
