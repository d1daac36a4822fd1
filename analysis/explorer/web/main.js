// Unpacks the data, and connects the game to its views and controls.

const OPENS_WHOLE_UP_TO = 2000;
const PLAY_INTERVAL_MS = 280;
const ARROWS = {
  ArrowUp: /\b(north|up|forward|go)\b/i,
  ArrowDown: /\b(south|down|back)\b/i,
  ArrowLeft: /\b(west|left)\b/i,
  ArrowRight: /\b(east|right)\b/i,
};

async function unpack(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

function coloringsOf({ distance, toGoal, fields }) {
  const ramp = (values, missing) => () =>
    rampColoring(values.length, (state) => (values[state] < 0 ? null : values[state]), missing);
  return [
    ["distance from the start", ramp(distance, "cut off")],
    ["distance to goal", ramp(toGoal, "none known")],
    ...fields.map((field) => [field.name, () => fieldColoring(field)]),
  ];
}

// In a notebook, follow its theme and fit its cell. Elsewhere, follow the system's theme.
function blendIn(redraw) {
  const host = window.frameElement?.ownerDocument.body;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const applyTheme = () => {
    const light = host?.dataset.jpThemeLight;
    document.documentElement.classList.toggle("dark", light ? light === "false" : system.matches);
    redraw();
  };
  system.onchange = applyTheme;
  if (host) new MutationObserver(applyTheme).observe(host, { attributeFilter: ["data-jp-theme-light"] });
  new ResizeObserver(() => {
    if (host) window.frameElement.style.height = `${document.body.offsetHeight + 2}px`;
    redraw();
  }).observe(document.body);
  applyTheme();
}

function connect(data) {
  Object.assign(theme, data.theme);
  const game = new Game(data);
  const graph = new GraphView(byId("graph"), game);
  let timer = null;

  const pause = () => {
    clearInterval(timer);
    timer = null;
    byId("play").textContent = "Play best";
  };
  // Whatever the player does by hand stops the playback.
  const byHand = (action) => (argument) => {
    pause();
    action(argument);
  };
  const jump = (graph.onPick = byHand((state) => game.jump(state)));
  const move = byHand((state) => game.move(state));

  const onCell = (cell, states) => {
    showCell(game, cell, states, jump);
    board.draw();
  };
  const board = data.board && new BoardView(byId("board"), game, onCell);
  byId("board").hidden = !board;
  const redraw = () => {
    board?.draw();
    graph.draw();
  };
  game.onChange = () => {
    showStatus(game);
    showMoves(game, move);
    redraw();
  };

  byId("undo").onclick = byHand(() => game.undo());
  byId("reset").onclick = byHand(() => game.reset());
  byId("scrub").oninput = byHand(({ target }) => game.scrub(target.valueAsNumber));
  byId("play").onclick = () => {
    if (timer) return pause();
    if (game.position === game.best.length - 1) game.scrub(0);
    byId("play").textContent = "Pause";
    timer = setInterval(() => {
      game.scrub(game.position + 1);
      if (game.position === game.best.length - 1) pause();
    }, PLAY_INTERVAL_MS);
  };

  const colorings = coloringsOf(data);
  const [coloring, scope] = [byId("coloring"), byId("scope")];
  coloring.append(...colorings.map(([name]) => new Option(name)));
  scope.value = game.size > OPENS_WHOLE_UP_TO ? "near" : "whole";
  const applyOptions = () => {
    game.hints = byId("hints").checked;
    document.body.classList.toggle("no-hints", !game.hints);
    coloring.options[1].disabled = !game.hints;
    if (coloring.selectedOptions[0].disabled) coloring.selectedIndex = 0;
    graph.coloring = { name: coloring.selectedIndex, ...colorings[coloring.selectedIndex][1]() };
    graph.isNear = scope.value === "near";
    showLegend(graph.coloring);
    game.onChange();
  };
  coloring.onchange = applyOptions;
  byId("hints").onchange = byHand(applyOptions);
  scope.onchange = byId("fit").onclick = () => {
    graph.fit();
    applyOptions();
  };
  byId("zoom-in").onclick = () => graph.zoomBy(1.6);
  byId("zoom-out").onclick = () => graph.zoomBy(1 / 1.6);
  document.onkeydown = (event) => press(event, game);

  applyOptions();
  blendIn(redraw);
  window.explorer = { game, graph, board };
}

function press(event, game) {
  const { key, target } = event;
  const ownsArrows = key in ARROWS && target.matches("select, [type=range]");
  if (event.ctrlKey || event.metaKey || event.altKey || ownsArrows) return;
  const moves = [...byId("moves").children];
  const shortcut = { u: "undo", backspace: "undo", r: "reset", p: game.hints && "play", h: "hints" };
  const control =
    key in ARROWS ? moves.find(({ name }) => ARROWS[key].test(name)) : moves[key - 1] ?? byId(shortcut[key.toLowerCase()]);
  if (control || key in ARROWS) event.preventDefault();
  control?.click();
}

unpack(byId("data").textContent).then(connect);
