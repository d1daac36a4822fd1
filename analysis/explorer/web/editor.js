// The editor's view. Every change goes to the kernel at once, as a message, and all that comes back is state:
// the board that the kernel holds, and later its answer. So any number of views agree.
// The kernel and the saved notebook may both lag, so the browser's History keeps each change too.

import { element } from "./dom.js";
import { Draft, isSame } from "./draft.js";
import { theme } from "./drawing.js";
import { drawDraft } from "./editor-canvas.js";
import { historyOf, keepInHistory, newRun, shelve } from "./editor-history.js";
import { fieldOf, paletteOf, settingsOf } from "./editor-tools.js";
import { isSameCell } from "./lattice.js";

const PATIENCE_MS = 2000;
const WATCH_MS = 200;
const LOOK_MS = 3000;
const MOST_TYPED = 2; // a change to more characters at once replaces the board
const LAGS = "Python has this board, but the notebook’s output lags. If that lasts, display the editor again.";
const SILENT = "The kernel does not answer. If it is only busy, it will catch up. If it was restarted or is gone, "
  + "run the cell again, and take this board from History.";
const NO_GAME = "The page has not come yet. The kernel may be busy. If it was restarted, run the cell again.";

class Editor {
  constructor(model, root) {
    const { board, kit } = model.get("_held");
    Object.assign(theme, kit.theme);
    Object.assign(this, { model, author: String(Math.random()), serial: 0, run: newRun() });
    this.draft = new Draft(board, kit);
    root.append(this.build());
    this.showKit();
    this.listen();
    this.shelveReplaced();
    this.show();
  }

  build() {
    const part = (name, tag, properties = {}) => (this[name] = element(tag, { className: name, ...properties }));
    const button = (text, onclick) => element("button", { onclick }, text);
    const side = (name, axis) =>
      fieldOf(name, part(name, "input", { type: "number", min: 1 }), (text) => this.resize(axis, parseInt(text)));
    const tools = [
      (this.undo = button("Undo", () => this.edit(() => this.draft.undo()))),
      (this.redo = button("Redo", () => this.edit(() => this.draft.redo()))),
      side("rows", 0),
      side("columns", 1),
      part("settings", "span"),
      part("overlays", "select", { onchange: () => this.send({ overlay: this.overlays.value }) }),
      part("legs", "select", { onchange: () => this.show() }),
      (this.play = button("Play", () => this.askForGame())),
      button("Copy text", () => this.copy()),
    ];
    const words = [part("headline", "b"), part("explanation", "p"), part("key", "p"), part("notice", "p")];
    const text = part("text", "textarea", { wrap: "off", spellcheck: false, ariaLabel: "The board as text" });
    const aside = element("div", {}, ...words, text);
    part("history", "details", { ontoggle: () => this.showHistory() });
    this.history.append(element("summary", {}, "History"), part("entries", "div"));
    this.root = element(
      "div",
      { className: `puzzlespace-editor ${this.model.get("_name")}` },
      part("palette", "div"),
      element("div", { className: "tools" }, ...tools),
      element("div", { className: "work" }, part("canvas", "canvas", { tabIndex: 0 }), aside),
      part("saved", "p", { role: "status" }),
      this.history,
      part("game", "iframe", { hidden: true, title: "The board, to play", onload: () => this.focusGame() }),
    );
    return this.root;
  }

  listen() {
    const { model, canvas } = this;
    canvas.onpointerdown = (event) => this.onPress(event);
    canvas.onpointermove = (event) => this.onMove(event);
    canvas.onpointerup = canvas.onpointercancel = () => this.onRelease();
    this.root.onkeydown = (event) => this.onKey(event);
    this.text.oninput = (event) => this.onType(event);
    this.text.onblur = () => {
      this.typing = null;
      this.show();
    };
    this.watch = setInterval(() => {
      this.showSaved();
      this.showHistory();
    }, WATCH_MS);
    this.root.addEventListener("focusin", () => this.lookAtFile());
    this.looks = setInterval(() => this.lookAtFile(), LOOK_MS);
    this.listeners = Object.entries({
      "change:_held": () => this.adopt(),
      "change:_replaced": () => this.shelveReplaced(),
      "change:_overlay": () => this.show(),
      "change:_answer": () => this.show(),
      "change:_notice": () => this.show(),
      "msg:custom": (message) => message.author === this.author && this.receive(message),
    });
    for (const listener of this.listeners) model.on(...listener);
    this.resizes = new ResizeObserver(() => this.show());
    this.resizes.observe(canvas);
  }

  close() {
    for (const listener of this.listeners) this.model.off(...listener);
    this.resizes.disconnect();
    clearTimeout(this.patience);
    clearTimeout(this.gamePatience);
    clearInterval(this.watch);
    clearInterval(this.looks);
  }

  // A press on a thing may be the start of a drag, so it paints only if it is let go on the spot.
  onPress(event) {
    const { draft, painter, canvas } = this;
    const pixel = [event.offsetX, event.offsetY];
    const cell = painter.cellAt(pixel, 0);
    if (!cell || event.button) return;
    event.preventDefault();
    canvas.setPointerCapture(event.pointerId);
    canvas.focus({ preventScroll: true });
    const paint = draft.painting(cell, draft.brushNamed(this.brush));
    const pin = draft.pinning(painter.shiftBetween(painter.at([0, 0]), pixel), painter.lattice);
    const drag = pin || draft.dragging(cell);
    const offset = pin ? draft.kit.look.offset : 0;
    this.stroke = { to: drag || paint, offset, last: painter.cellAt(pixel, offset) ?? cell };
    if (drag) this.stroke.ifStill = () => paint(cell);
    else this.edit(() => paint(cell));
  }

  onMove({ offsetX, offsetY }) {
    const { stroke } = this;
    const cell = stroke && this.painter.cellAt([offsetX, offsetY], stroke.offset);
    if (!cell || isSameCell(cell, stroke.last)) return;
    Object.assign(stroke, { last: cell, ifStill: null });
    this.edit(() => stroke.to(cell));
  }

  onRelease() {
    if (this.stroke?.ifStill) this.edit(this.stroke.ifStill);
    this.stroke = null;
  }

  // The editor takes undo and redo, and what is typed into its controls. Every other key is the notebook's.
  onKey(event) {
    const [key, isCommand] = [event.key.toLowerCase(), event.ctrlKey || event.metaKey];
    const isUndo = isCommand && ["z", "y"].includes(key);
    const isTyped = !isCommand && !event.altKey && key !== "escape" && !(event.shiftKey && key === "enter");
    if (event.target.matches("input, select, textarea")) {
      if (isTyped || isUndo || (isCommand && key === "a")) event.stopPropagation();
    } else if (isUndo) {
      event.preventDefault();
      event.stopPropagation();
      this.edit(() => (key === "y" || event.shiftKey ? this.draft.redo() : this.draft.undo()));
    } else if (isTyped && event.target.matches("button") && [" ", "enter"].includes(key)) event.stopPropagation();
  }

  // Text is applied at once, as it stands. The kernel may read more from it, and answer with a better board.
  // Typing is undone as one stroke, and so is each paste.
  onType() {
    const [before, text] = [this.draft.board, this.text.value];
    if (!this.typing || sizeOfChange(this.typing.text, text) > MOST_TYPED) {
      this.beforeReplacing();
      this.typing = {};
    }
    this.typing.text = text;
    this.refusal = this.draft.retype(text, this.typing) ? "" : this.sizeRefusal("text");
    if (this.draft.board !== before) this.keep();
    this.send({ board: this.draft.board, text });
    this.show();
  }

  sizeRefusal(what) {
    return `That ${what} was not taken: a board has from 1 to ${this.draft.kit.mostCells.toLocaleString("en")} cells.`;
  }

  resize(axis, side) {
    const shape = this.draft.shape.with(axis, side);
    this.shown = null; // a size that is refused must not stay in its box
    const fits = side >= 1 && shape[0] * shape[1] <= this.draft.kit.mostCells;
    if (fits) return this.edit(() => this.draft.resize(...shape));
    this.refusal = this.sizeRefusal("size");
    this.show();
  }

  edit(change, keep = () => this.keep()) {
    const before = this.draft.board;
    change();
    if (this.draft.board !== before) {
      Object.assign(this, { refusal: "", typing: null });
      keep();
      this.send({ board: this.draft.board });
    }
    this.show();
  }

  keep() {
    const { board, kit } = this.draft;
    this.kept = keepInHistory(this.run, kit.name, board) ? board : null;
  }

  // Whatever replaces the whole board comes here first. The old one gets an entry, and a new run begins.
  beforeReplacing() {
    shelve(this.draft.kit.name, this.draft.board);
    this.run = newRun();
  }

  // The kernel names the boards that it opened or replaced, as it may have done so while no view was open.
  shelveReplaced() {
    const replaced = this.model.get("_replaced") ?? [];
    const fresh = replaced.filter(({ number }) => number > (this.lastShelved ?? -1));
    for (const { kind, board } of fresh) shelve(kind, board);
    this.lastShelved = replaced.at(-1)?.number;
  }

  load(board) {
    this.beforeReplacing();
    this.edit(
      () => this.draft.set(board),
      () => (this.kept = this.draft.board),
    );
  }

  // One question at a time, or they would pile up before a busy kernel.
  lookAtFile() {
    const { top, bottom, width } = this.root.getBoundingClientRect();
    const isInView = width > 0 && bottom > 0 && top < window.innerHeight && !document.hidden;
    if (!isInView || !this.model.get("_held").file) return;
    if (!this.isLooking) this.send({ look: true });
    this.isLooking = true;
  }

  askForGame() {
    const tell = (text) => {
      this.refusal = text;
      this.show();
    };
    tell("Making the page…");
    clearTimeout(this.gamePatience);
    this.gamePatience = setTimeout(() => tell(NO_GAME), PATIENCE_MS);
    this.send({ play: true });
  }

  receive(message) {
    if ("fileNews" in message) {
      Object.assign(this, { isLooking: false, fileNews: { number: message.number, text: message.fileNews } });
      return this.showSaved();
    }
    clearTimeout(this.gamePatience);
    this.refusal = "";
    this.show();
    this.showGame(message);
  }

  losePatience() {
    this.isSilent = true;
    this.show();
  }

  send(message) {
    if (message.board) {
      this.serial++;
      this.patience ??= setTimeout(() => this.losePatience(), PATIENCE_MS);
    }
    try {
      this.model.send({ ...message, author: this.author, serial: this.serial });
    } catch {
      this.losePatience(); // the connection went with the kernel
    }
  }

  // The kernel holds another board. If it answers a change of this view but the latest, the draft is newer.
  adopt() {
    const { board, kit, author, serial } = this.model.get("_held");
    clearTimeout(this.patience);
    Object.assign(this, { patience: null, isSilent: false });
    if (!author) this.beforeReplacing(); // code has given the board
    if (kit.kind !== this.draft.kit.kind) Object.assign(this, { draft: new Draft(board, kit), stroke: null });
    if (author !== this.author) {
      this.draft.set(board);
      this.typing = null;
    } else if (serial === this.serial && !isSame(board, this.draft.board)) {
      this.draft.set(board, this.typing ?? this.draft.lastStroke);
      this.refusal = "";
      this.keep();
    }
    this.draft.kit = kit;
    this.showKit();
    this.show();
  }

  // Controls are made again only if they have changed, so that one which is in use keeps the focus.
  showKit() {
    const { kit } = this.draft;
    const named = kit.brushes.filter(({ name }) => name);
    if (!named.some(({ name }) => name === this.brush)) this.brush = named[Math.min(1, named.length - 1)].name;
    const choose = (name) => {
      this.brush = name;
      this.showKit();
      this.canvas.focus({ preventScroll: true });
    };
    const onSetting = (name, text) => this.edit(() => this.draft.setSetting(name, text));
    fill(this.palette, [named, this.brush, kit.bareTiles], () => paletteOf(kit, this.brush, choose));
    fill(this.settings, kit.fields, () => settingsOf(kit, onSetting));
    fill(this.overlays, kit.overlays, () => kit.overlays.map(([value, text]) => new Option(text, value)));
  }

  show() {
    const { draft, model } = this;
    const [latest, overlay, reply] = ["_held", "_overlay", "_answer"].map((name) => model.get(name));
    const held = isSame(latest.board, draft.board) ? latest : {};
    const answer = isSame(reply.for, [held.number, overlay]) ? reply : {};
    const legs = answer.legs ?? [];
    const titles = legs.map(({ title }) => title);
    if (legs.length) fill(this.legs, titles, () => titles.map((title) => new Option(title)));
    this.legs.hidden = this.legs.length < 2 || overlay !== "route";
    const route = legs[this.legs.selectedIndex]?.cells;
    if (this.canvas.clientWidth) this.painter = drawDraft(this.canvas, draft, held.scene, { ...answer, route });

    const waiting = this.isSilent ? SILENT : "Working…";
    this.headline.textContent = held.error ?? answer.headline ?? waiting;
    this.explanation.textContent = answer.explanation ?? "";
    this.key.textContent = answer.key ?? "";
    const settings = Object.entries(draft.board.settings).map((setting) => setting.join("="));
    if (!this.typing) this.text.value = held.text ?? [...draft.board.rows, ...settings].join("\n");
    this.notice.textContent = this.refusal || model.get("_notice");
    this.showSaved();
    this.overlays.value = overlay;
    this.overlays.hidden = this.overlays.length < 2;
    [this.undo.disabled, this.redo.disabled] = [!draft.past.length, !draft.future.length];
    this.play.disabled = !answer.isPlayable;
    if (this.shown === draft.board) return;
    this.shown = draft.board;
    [this.rows.value, this.columns.value] = draft.shape;
    for (const field of this.settings.querySelectorAll("[name]")) field.value = draft.board.settings[field.name];
    this.game.hidden = true;
  }

  // Why the board is not yet where it is kept, if it is not. With no file, that is the text in the notebook's
  // output, which lies out of sight and is what a save would write.
  whyUnsaved(held) {
    if (!isSame(held.board, this.draft.board)) {
      return this.isSilent ? "The kernel is silent, and lacks this board." : "Python does not have this board yet.";
    }
    if (this.fileNews?.number === held.number && this.fileNews.text) return held.unsaved || this.fileNews.text;
    if (held.file || !this.model.get("_has_stills")) return held.unsaved;
    const stills = document.querySelectorAll(`.puzzlespace-still.${this.model.get("_name")} pre`);
    return [...stills].some((still) => still.textContent === held.text) ? "" : LAGS;
  }

  showSaved() {
    const held = this.model.get("_held");
    const why = this.whyUnsaved(held);
    const copy = isSame(this.kept, this.draft.board) ? " History has a copy." : "";
    const holder = this.model.get("_has_stills") ? "The notebook" : "Python";
    const verb = held.isOpened ? "opened from" : "saved in";
    const saved = held.file ? `This board was ${verb} ${held.file}.` : `${holder} has this board.`;
    const text = why ? why + (this.kept === null ? " This browser keeps no copy, so copy the text." : copy) : saved;
    if (this.saved.textContent !== text) this.saved.textContent = text;
    this.saved.classList.toggle("behind", Boolean(why));
  }

  showHistory() {
    if (!this.history.open || !this.entries.clientWidth) return;
    const { kit } = this.draft;
    const entries = historyOf(kit.name);
    const button = ({ board, time }) => {
      const when = new Date(time).toLocaleString([], { dateStyle: "short", timeStyle: "medium" });
      const onclick = () => this.load(this.draft.fitted(board));
      return element("button", { onclick, title: board.rows.join("\n") }, element("canvas", {}), when);
    };
    const none = `This browser will keep here the latest board of each ${kit.name} that you paint.`;
    if (!fill(this.entries, [kit.name, entries], () => (entries.length ? entries.map(button) : [none]))) return;
    this.entries.querySelectorAll("canvas").forEach((canvas, k) => {
      drawDraft(canvas, new Draft(this.draft.fitted(entries[k].board), kit), undefined, {});
    });
  }

  showGame({ page, trouble, number }) {
    if (trouble) this.explanation.textContent = trouble;
    else if (number === this.model.get("_held").number) Object.assign(this.game, { hidden: false, srcdoc: page });
  }

  focusGame() {
    if (this.game.hidden) return;
    this.game.scrollIntoView({ block: "nearest" });
    this.game.contentWindow.focus();
  }

  copy() {
    this.text.select();
    navigator.clipboard?.writeText(this.text.value).catch(() => {}); // it stays selected, for Ctrl-C
  }
}

// The most characters that were taken out or put in, between the parts of two texts that are the same.
function sizeOfChange(before, after) {
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shorter && before[head] === after[head]) head++;
  while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return Math.max(before.length, after.length) - head - tail;
}

// Says whether the children were made anew.
function fill(parent, content, makeChildren) {
  const key = JSON.stringify(content);
  if (parent.shownKey === key) return false;
  parent.replaceChildren(...makeChildren());
  parent.shownKey = key;
  return true;
}

export default {
  render({ model, el }) {
    const editor = new Editor(model, el);
    return () => editor.close();
  },
};
