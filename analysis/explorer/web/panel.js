// The words and buttons around the two pictures.

import { ARROWS } from "./arrows.js";
import { byId, counted, element, swatch } from "./dom.js";
import { DEAD, UNKNOWN, tidy } from "./game.js";
import { describe, progressOf } from "./words.js";

const MAX_NUMBERED = 9;
const MAX_SLOTS = 24;
const MAX_LISTED = 500;
const MAX_RECENT = 200;
const MAX_MEASURED = 2000;
const LONG_STATE = 40;
const BUTTON_PADDING = 24;

function statusOf(game) {
  const { made, paid, hasJumped, hinted } = game.trail;
  const cost = game.data.costs ? `, at a cost of ${tidy(paid)}` : "";
  const left = game.data.toGoal[game.state];
  const sofar = `${counted(made, "move")} made${hasJumped ? " and a jump" : ""}${cost}`;
  if (game.isWon && hasJumped) return ["", `${sofar}. This is a goal`];
  if (game.isWon && hinted) return ["", `${sofar}, ${hinted} of them by the hint. This is a goal`];
  if (game.isWon) return ["won", `Won in ${counted(made, "move")}${cost}`];
  if (game.frontier.has(game.state)) return ["", `${sofar}. This part ends here, and what follows is unknown`];
  if (!game.moves.length && left === DEAD) return ["lost", `${sofar}. No move is left`];
  if (!game.hints) return ["", sofar];
  if (left === UNKNOWN) return ["", `${sofar}. The way to a goal is unknown`];
  if (left !== DEAD) return ["", `${sofar}, ${tidy(left)} ${game.data.costs ? "still to pay" : "still needed"}`];
  if (game.data.toGoal[0] === DEAD) return ["", `${sofar}. This puzzle has no solution`];
  return ["lost", `${sofar}. The game can no longer be won`];
}

export function showStatus(game) {
  const [className, textContent] = statusOf(game);
  Object.assign(byId("status"), { className, textContent });
  byId("state").textContent = describe(game.data, game.trail);
  byId("state").classList.toggle("long", byId("state").textContent.length > LONG_STATE);
  byId("progress").textContent = progressOf(game);
  byId("undo").disabled = !game.trail.undone;
  byId("rescue").disabled = !game.losingStep;
  byId("play").disabled = byId("scrub").disabled = game.best.length < 2;
  Object.assign(byId("scrub"), { max: game.best.length - 1, value: game.position });
}

export function say(text, isRefusal = false) {
  Object.assign(byId("message"), { textContent: text, className: isRefusal ? "fatal" : "" });
  if (isRefusal) byId("stage").animate({ outlineColor: ["var(--fatal)", "transparent"] }, 450);
}

// A puzzle with few names of moves has a button and a digit for each, always in the same place.
export const hasFixedMoves = ({ data }) => data.moveNames.length <= MAX_NUMBERED && !data.hasNamesakes;

// Plain moves before compound ones, such as pushes, and each kind in the order of the arrows.
function inButtonOrder({ data, arrows }) {
  const words = (name) => name.split(/[ -]/).length;
  const arrow = (name) => Object.keys(ARROWS).indexOf(arrows.get(name));
  return [...data.moveNames].sort((a, b) => words(a) - words(b) || arrow(a) - arrow(b));
}

// Each legal move by the text of its button. Moves of one name are told apart by where they lead.
function byCaption({ moves, data }) {
  const found = new Map();
  for (const move of moves) {
    const isShared = moves.some((other) => other !== move && other.name === move.name);
    let caption = isShared ? `${move.name} → ${describe(data, { state: move.to }, false)}` : move.name;
    while (found.has(caption)) caption += "′";
    found.set(caption, move);
  }
  return found;
}

// A move that stays legal keeps its slot, and a new one takes the first that is free.
function inSlots(game, legal, shown) {
  game.slots ??= Math.min(MAX_SLOTS, game.data.degrees.reduce((a, b) => Math.max(a, b)));
  const fresh = legal.filter((name) => !shown.includes(name));
  const length = Math.max(game.slots, legal.length, shown.findLastIndex((name) => legal.includes(name)) + 1);
  return Array.from({ length }, (_, k) => (legal.includes(shown[k]) ? shown[k] : fresh.shift()));
}

// No button is narrower than the longest word that one may show.
export function fitButtons({ data }) {
  const [list, context] = [byId("moves"), document.createElement("canvas").getContext("2d")];
  const texts = [...data.moveNames, ...((data.hasNamesakes && data.labels) || [])].slice(0, MAX_MEASURED);
  context.font = `${getComputedStyle(list).fontSize} system-ui, sans-serif`;
  const widths = texts.flatMap((text) => text.split(/\s/)).map((word) => context.measureText(word).width);
  list.style.setProperty("--longest-word", `${Math.max(0, ...widths) + BUTTON_PADDING}px`);
}

export function showMoves(game, attempt, preview) {
  const [list, legal, isFixed] = [byId("moves"), byCaption(game), hasFixedMoves(game)];
  const focused = [...list.children].indexOf(document.activeElement);
  const shown = [...list.children].map(({ name }) => name);
  const names = isFixed ? inButtonOrder(game) : inSlots(game, [...legal.keys()], shown);
  const buttons = names.map((name, index) => {
    const move = legal.get(name);
    const verdict = move && game.hints && game.judge(move);
    const handlers = {
      onclick: () => name !== undefined && attempt(move),
      // Not on entering, which a new button does to a pointer at rest.
      onpointermove: ({ pointerType }) => pointerType === "touch" || preview(move),
      onfocus: ({ target }) => target.matches(":focus-visible") && preview(move),
      onpointerleave: () => preview(null),
      onblur: () => preview(null),
    };
    return element(
      name === undefined ? "span" : "button",
      { name, move, className: move ? "" : "illegal", ...handlers },
      isFixed ? element("kbd", {}, String(index + 1)) : "",
      isFixed ? element("wbr", {}) : "",
      name ?? "\u00a0",
      game.data.costs ? element("small", {}, move ? `costs ${tidy(move.cost)}` : "\u00a0") : "",
      element("small", { className: verdict?.kind ?? "" }, verdict?.text ?? "\u00a0"),
    );
  });
  list.replaceChildren(...buttons);
  byId("digits").hidden = !isFixed;
  const refocused = buttons[focused]?.matches("button") ? buttons[focused] : list.querySelector("button");
  if (focused >= 0) (refocused ?? byId("undo")).focus({ preventScroll: true });
}

export function markMoves(moves) {
  for (const button of byId("moves").children) {
    const isThis = ({ name, to }) => name === button.move?.name && to === button.move.to;
    button.classList.toggle("marked", moves.some(isThis));
  }
}

export function showHistory(game, onPick) {
  const [list, losing] = [byId("history"), game.hints && game.losingStep];
  const entry = (step, isLater) => {
    const text = step.isJump ? "↷ jump" : `${step.made} ${step.move.name}`;
    const className = isLater ? "later" : step === losing ? "fatal" : "";
    const properties = { className, onclick: () => onPick(step), tabIndex: -1 };
    return element("button", properties, step === losing ? `✕ ${text}` : text);
  };
  const made = game.steps.slice(1).slice(-MAX_RECENT).map((step) => entry(step, false));
  const entries = [...made, ...game.laterSteps.slice(0, MAX_RECENT).map((step) => entry(step, true))];
  list.replaceChildren(...(entries.length ? entries : [element("span", {}, "Your moves will be listed here.")]));
  const focus = list.querySelector(".fatal") ?? list.querySelector(".later");
  list.scrollLeft = focus ? focus.offsetLeft - 100 : list.scrollWidth;
}

// `listed` has a title and states, or is null to close the list.
export function showCell(game, listed, onPick) {
  byId("cell").hidden = !listed;
  if (!listed) return;
  const [{ distance, toGoal }, { title, states }] = [game.data, listed];
  const length = (far) => (game.data.costs ? `a cost of ${tidy(far)}` : far);
  const entries = states.slice(0, MAX_LISTED).map((state) => {
    const near = distance[state] < 0 ? "cut off from the start" : `${length(distance[state])} from the start`;
    const left = toGoal[state];
    const far = { [DEAD]: "dead", [UNKNOWN]: "the rest unknown" }[left] ?? `${length(left)} to a goal`;
    const facts = element("small", {}, `${near}, ${far}`);
    return element("button", { onclick: () => onPick(state) }, describe(game.data, { state }), facts);
  });
  const rest = states.length > MAX_LISTED ? `. These are the nearest ${MAX_LISTED}` : "";
  byId("cell-title").textContent = `${counted(states.length, "state")} ${title}, ringed on the graph${rest}`;
  byId("cell-states").replaceChildren(...entries);
}

export function showGraphLegend(game, coloring) {
  const hasDead = game.data.toGoal[0] !== DEAD && game.data.toGoal.includes(DEAD);
  byId("legend").replaceChildren(
    ...coloring.legend.map(([background, before, after]) => element("span", {}, before, swatch(background), after)),
    element("span", {}, "◇ start"),
    game.goals.size ? element("span", { className: "hint" }, swatch(game.data.theme.star), "goal") : "",
    hasDead ? element("span", { className: "hint" }, swatch("var(--quiet)"), "dead") : "",
    element("span", {}, "◯ you"),
    element("span", {}, swatch("var(--trail)"), "your way"),
    game.data.z ? element("span", {}, "Drag to turn the graph.") : "",
  );
}

// The tiles that are ever on the board, and the pieces unless their colors speak for themselves.
export function showBoardLegend({ board, lattice }) {
  const drawn = lattice.cells.flatMap((row, k) => row.slice(lattice.spans[k][0], lattice.spans[k][1] + 1));
  const chars = new Set([...drawn, ...board.changes.flat().map(([, char]) => char)]);
  const tiles = [...chars].map((char) => board.tiles[char]).filter((tile) => !["floor", "tile"].includes(tile.name));
  const shown = tiles.filter((tile) => tile.label || tile.color !== "#ffffff");
  const pieces = [...new Map(board.styles.map((style) => [style.name, { ...style, label: "" }])).values()];
  const entry = ({ color, label, ink, name }) => element("span", {}, swatch(color, label, ink), name);
  const distinct = new Map(shown.map((tile) => [tile.name + tile.label, tile]));
  byId("tiles").replaceChildren(
    ...[...distinct.values(), ...(pieces.length <= 6 ? pieces : [])].map(entry),
    board.fences.length ? element("span", {}, "┃ thin wall") : "",
    board.stop ? element("span", { className: "hint fatal" }, `▢ ${board.stop.name}`) : "",
    board.goals.length ? element("span", {}, "★ goal") : "",
  );
}
