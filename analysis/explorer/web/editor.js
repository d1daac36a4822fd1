// The editor's widget: paints a draft, and shows what the kernel answers for it.

import { element, swatch } from "./dom.js";
import { Draft } from "./draft.js";
import { theme } from "./drawing.js";
import { draftTiles, drawDraft } from "./editor-canvas.js";

const OVERLAYS = {
  none: ["Route", ""],
  reachability: ["Reachability", "Each cell shows the fewest moves to it."],
  "what-if": ["What if", "The change in length if a floor were a wall, or another tile floor; × is unsolvable."],
};
const isSame = (a, b) => JSON.stringify(a) === JSON.stringify(b);

class Editor {
  constructor(model, root) {
    Object.assign(this, { model, overlay: model.get("_overlay"), sent: model.get("_rows") });
    Object.assign(theme, model.get("_kit").theme);
    this.draft = new Draft(model.get("_rows"), model.get("_kit"));
    this.brush = this.draft.kit.tiles[1][0];
    root.append(this.build());
    this.showPalette();
    this.listen();
  }

  build() {
    const part = (name, tag, properties = {}) => (this[name] = element(tag, { className: name, ...properties }));
    const button = (text, onclick) => element("button", { onclick }, text);
    const side = (axis, name) => {
      const input = part(name, "input", { type: "number", min: 1, onchange: () => this.resize(axis, input.value) });
      input.onkeyup = ({ key }) => key === "Enter" && input.onchange(); // JupyterLab cancels what Enter would do
      return element("label", {}, `${name} `, input);
    };
    const overlays = part("overlays", "select", { onchange: () => this.change(() => (this.overlay = overlays.value)) });
    overlays.append(...Object.entries(OVERLAYS).map(([value, [text]]) => new Option(text, value)));
    const tools = [
      button("Undo", () => this.change(() => this.draft.undo())),
      side(0, "rows"),
      side(1, "columns"),
      overlays,
      (this.play = button("Play", () => this.model.send("play"))),
      button("Copy text", () => this.copy()),
    ];
    const words = [part("headline", "b"), part("explanation", "p"), part("key", "p")];
    const aside = element("div", {}, ...words, part("text", "textarea", { readOnly: true, wrap: "off" }));
    return element(
      "div",
      { className: "puzzlespace-editor" },
      part("palette", "div"),
      element("div", { className: "tools" }, ...tools),
      element("div", { className: "work" }, part("canvas", "canvas"), aside),
      part("game", "iframe", { hidden: true, title: "The board, to play" }),
    );
  }

  listen() {
    const { model, canvas, draft } = this;
    const cellOf = ({ offsetX, offsetY }) => this.painter.cellAt([offsetX, offsetY], 0);
    canvas.onpointerdown = (event) => {
      const cell = cellOf(event);
      if (!cell || event.button) return;
      canvas.setPointerCapture(event.pointerId);
      draft.beginStroke();
      this.stroke = { last: cell, dragged: draft.isSingle(cell) && draft.tileAt(cell) };
      this.strokeTo(cell);
    };
    canvas.onpointermove = (event) => this.stroke && cellOf(event) && this.strokeTo(cellOf(event));
    canvas.onpointerup = canvas.onpointercancel = () => (this.stroke = null);
    // The parts of one update are announced in any order, so each of them brings in all.
    model.on("change:_rows change:_kit change:_answer", () => this.change(() => this.adopt()));
    model.on("msg:custom", ({ page, error }) => {
      if (error) this.explanation.textContent = error;
      else Object.assign(this.game, { hidden: false, srcdoc: page }).scrollIntoView({ block: "nearest" });
    });
    this.resizes = new ResizeObserver(() => this.show());
    this.resizes.observe(canvas);
  }

  // A fast pointer skips cells, so those between are painted too.
  strokeTo(cell) {
    const { draft, stroke: { last, dragged } } = this;
    const steps = Math.max(1, ...cell.map((index, axis) => Math.abs(index - last[axis])));
    const along = (step) => cell.map((index, axis) => Math.round(last[axis] + ((index - last[axis]) * step) / steps));
    this.stroke.last = cell;
    this.change(() => {
      if (dragged) return draft.dragTo(cell, dragged);
      for (let step = 1; step <= steps; step++) draft.paint(along(step), this.brush);
    });
  }

  resize(axis, text) {
    const shape = this.draft.shape.map((side, k) => (k === axis ? parseInt(text) || side : side));
    this.draft.beginStroke();
    this.shownShape = null; // a size that is refused must not stay in its box
    this.change(() => this.draft.resize(...shape));
  }

  // The kernel, or another view, may have set the board.
  adopt() {
    const [rows, kit] = [this.model.get("_rows"), this.model.get("_kit")];
    if (!isSame(rows, this.sent)) {
      this.draft.beginStroke();
      this.draft.rows = this.sent = rows;
    }
    if (kit !== this.draft.kit) {
      this.draft.kit = kit;
      this.showPalette();
    }
  }

  // One board is with the kernel at a time, so fast strokes do not queue up behind each other.
  change(edit) {
    const { model, draft } = this;
    edit();
    const asked = [model.get("_rows"), model.get("_overlay")];
    if (isSame(asked, model.get("_answer").for) && !isSame(asked, [draft.rows, this.overlay])) {
      this.sent = draft.rows;
      model.set("_overlay", this.overlay);
      model.set("_rows", draft.rows);
      model.save_changes();
    }
    this.show();
  }

  show() {
    const { draft } = this;
    const latest = this.model.get("_answer");
    const answer = isSame(latest.for, [draft.rows, this.overlay]) ? latest : null;
    if (this.canvas.clientWidth) this.painter = drawDraft(this.canvas, draft, answer);
    this.headline.textContent = answer ? (answer.error ?? answer.headline) : "Working…";
    this.explanation.textContent = answer?.explanation ?? "";
    this.key.textContent = OVERLAYS[this.overlay][1];
    this.text.value = answer?.text ?? draft.rows.join("\n");
    if (!isSame(draft.shape, this.shownShape)) [this.rows.value, this.columns.value] = this.shownShape = draft.shape;
    this.overlays.value = this.overlay;
    this.play.disabled = !answer?.headline;
    if (!answer) this.game.hidden = true;
  }

  showPalette() {
    const tiles = draftTiles(this.draft.kit);
    if (!(this.brush in tiles)) this.brush = this.draft.kit.floor;
    const buttons = this.draft.kit.tiles.map(([char, tile]) => {
      const { color, label, ink, name } = tiles[char];
      // Tiles that look alike differ in what stands on them, which their name does not say.
      const isUnique = this.draft.kit.tiles.filter(([, other]) => isSame(other, tile)).length === 1;
      const isNamed = char === this.draft.kit.floor || (isUnique && name !== "tile");
      const onclick = () => {
        this.brush = char;
        this.showPalette();
      };
      const properties = { name: char, ariaPressed: String(char === this.brush), onclick };
      return element("button", properties, swatch(color, label, ink), isNamed ? name : "");
    });
    this.palette.replaceChildren(...buttons);
  }

  copy() {
    this.text.select();
    navigator.clipboard?.writeText(this.text.value).catch(() => {}); // it stays selected, for Ctrl-C
  }
}

export default {
  render({ model, el }) {
    const editor = new Editor(model, el);
    return () => editor.resizes.disconnect();
  },
};
