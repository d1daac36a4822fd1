// Which states the graph shows, and where. A scene has `states`, `place(state)` and `stretch`.

const MAX_NEARBY = 70;

// A layout in space is seen from `angles`: turned about the upright axis, and then tilted.
export function wholeScene({ x, y, z, stretch, sheets }, [turn, tilt] = [0, 0]) {
  const states = [...x.keys()];
  if (sheets) return sheetScene(states, x, y, sheets);
  if (!z) return { states, place: (state) => [x[state], y[state]], stretch };
  const [cx, cy, cz] = [x, y, z].map((values) => values.reduce((a, b) => Math.max(a, b)) / 2);
  const [cosTurn, sinTurn, cosTilt, sinTilt] = [Math.cos(turn), Math.sin(turn), Math.cos(tilt), Math.sin(tilt)];
  const place = (state) => {
    const [right, down, near] = [x[state] - cx, y[state] - cy, z[state] - cz];
    return [right * cosTurn + near * sinTurn, down * cosTilt + (near * cosTurn - right * sinTurn) * sinTilt];
  };
  // The same bounds from every side, so that the graph keeps its size as it turns.
  const reach = Math.max(cx, cy, cz);
  return { states, place, stretch, bounds: [[-reach, reach], [-reach, reach]] };
}

// A corner of a sheet is placed as a state is.
function sheetScene(states, x, y, sheets) {
  const corners = sheets.outlines.flat();
  const bounds = [0, 1].map((axis) => [0, corners.reduce((most, corner) => Math.max(most, corner[axis]), 0)]);
  return { states, place: (spot) => (Array.isArray(spot) ? spot : [x[spot], y[spot]]), bounds, sheets };
}

// Without hints: only where the player has been, and not even the shape of the rest.
export function seenScene({ seen }, { place, stretch }) {
  return { states: [...seen], place: (state) => (seen.has(state) ? place(state) : undefined), stretch };
}

// Columns by moves from the current state, with the end of the trail to its left.
export function nearbyScene(game) {
  const places = new Map([[game.state, [0, 0]]]);
  game.route.slice(-3, -1).reverse().forEach(({ state }, k) => {
    if (!places.has(state)) places.set(state, [-0.5 * (k + 1), 0.18 * (k + 1)]);
  });
  for (let depth = 1, layer = [game.state]; depth <= 4; depth++) {
    const after = layer.flatMap((state) => game.movesFrom(state).map(({ to }) => to));
    layer = [...new Set(after)].filter((state) => !places.has(state));
    if (depth > 1 && places.size + layer.length > MAX_NEARBY) break;
    layer.forEach((state, k) => places.set(state, [depth, (k + 0.5) / layer.length - 0.5]));
  }
  return { states: [...places.keys()], place: (state) => places.get(state), stretch: true };
}

// A function from a state to its pixel: the scene is fitted to the canvas, and then zoomed and panned.
export function projection(scene, canvas, { zoom, pan }) {
  scene.bounds ??= [0, 1].map((axis) => {
    const values = scene.states.map((state) => scene.place(state)[axis]);
    return [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
  });
  const size = [canvas.clientWidth, canvas.clientHeight];
  let scales = scene.bounds.map(([low, high], axis) => (size[axis] - 56) / (high - low || 1));
  if (!scene.stretch) scales = scales.map(() => Math.min(...scales));
  const [dx, dy] = scene.bounds.map(
    ([low, high], axis) => (size[axis] / 2 - (scales[axis] * (low + high)) / 2) * zoom + pan[axis],
  );
  return (state) => {
    const place = scene.place(state);
    return place && [place[0] * scales[0] * zoom + dx, place[1] * scales[1] * zoom + dy];
  };
}
