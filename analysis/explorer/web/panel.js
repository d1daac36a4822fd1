// The words and buttons around the two pictures.

const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

function showStatus(game) {
  const [left, made] = [game.data.toGoal[game.state], counted(game.trail.made, "move")];
  let [className, text] = ["", `${made} made` + (game.hints ? `, ${left} still needed` : "")];
  if (left === 0) [className, text] = ["won", `Won in ${made}`];
  else if (left === UNKNOWN) text = `${made} made. What follows is unknown: this is only a part of the puzzle`;
  else if (!game.data.degrees[game.state]) [className, text] = ["lost", `${made} made. Lost: no move is left`];
  else if (left < 0 && game.hints) [className, text] = ["lost", `${made} made. The game can no longer be won`];
  Object.assign(byId("status"), { className, textContent: text });
  byId("state").textContent = game.describe(game.state).join(", ");
  byId("undo").disabled = !game.trail.undone;
  byId("play").disabled = byId("scrub").disabled = game.best.length < 2;
  Object.assign(byId("scrub"), { max: game.best.length - 1, value: game.position });
}

function showMoves(game, onMove) {
  const buttons = game.movesFrom(game.state).map(({ name, to }, index) => {
    const verdict = game.hints && game.judge(to);
    return element(
      "button",
      { name, onclick: () => onMove(to) },
      index < 9 ? element("kbd", {}, String(index + 1)) : "",
      name,
      verdict ? element("small", { className: verdict.kind }, verdict.text) : "",
    );
  });
  byId("moves").replaceChildren(...buttons);
}

const MAX_LISTED = 500;

function showCell(game, [row, col], states, onPick) {
  const { distance, toGoal } = game.data;
  const entries = states.slice(0, MAX_LISTED).map((state) => {
    const near = distance[state] < 0 ? "cut off from the start" : `${distance[state]} from the start`;
    const far = element("span", { className: "hint" }, toGoal[state] < 0 ? (toGoal[state] === DEAD ? ", dead" : ", unknown") : `, ${toGoal[state]} to a goal`);
    const fields = game.describe(state).join(", ");
    return element("button", { onclick: () => onPick(state) }, fields, element("small", {}, near, far));
  });
  const rest = states.length > MAX_LISTED ? `; the nearest ${MAX_LISTED}` : "";
  byId("cell").replaceChildren(`Cell (${row}, ${col}): ${counted(states.length, "state")}${rest}`, ...entries);
  Object.assign(byId("cell"), { hidden: false, scrollTop: 0 });
}

function showLegend(coloring) {
  const swatch = (background) => {
    const node = element("i", { className: background.startsWith("linear") ? "ramp" : "" });
    node.style.background = background;
    return node;
  };
  byId("legend").replaceChildren(
    ...coloring.legend.map(([background, before, after]) => element("span", {}, before, swatch(background), after)),
    element("span", {}, "◇ start"),
    element("span", { className: "hint" }, "★ goal"),
    element("span", { className: "hint fatal" }, "✕ dead"),
    element("span", {}, "◯ current"),
    element("span", {}, swatch("var(--trail)"), "trail"),
  );
}
