// The state graph, whole or near the current state, with pan and zoom.

const MAX_NEARBY = 70;
const MAX_DRAWN_EDGES = 12000;

class GraphView {
  constructor(canvas, game) {
    Object.assign(this, { canvas, game, backdrop: new Backdrop() });
    const { x, y, stretch } = game.data;
    this.whole = { states: [...x.keys()], place: (state) => [x[state], y[state]], stretch };
    this.fit();
    canvas.onwheel = (event) => {
      event.preventDefault();
      this.zoomBy(Math.exp(-event.deltaY / 400), [event.offsetX, event.offsetY]);
    };
    canvas.onpointerdown = (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.drag = { from: [event.clientX, event.clientY], pan: this.pan, moved: false };
    };
    canvas.onpointermove = (event) => this.hover(event);
    canvas.onpointercancel = () => (this.drag = null);
    canvas.onpointerup = ({ offsetX, offsetY }) => {
      const state = this.drag && !this.drag.moved ? this.stateAt(offsetX, offsetY) : null;
      this.drag = null;
      if (state !== null) this.onPick(state);
    };
  }

  fit() {
    [this.zoom, this.pan] = [1, [0, 0]];
  }

  zoomBy(factor, center = this.pixel(this.game.state)) {
    factor = Math.min(Math.max(this.zoom * factor, 0.5), 2000) / this.zoom;
    this.zoom *= factor;
    this.pan = this.pan.map((pan, axis) => center[axis] + (pan - center[axis]) * factor);
    this.drawSoon();
  }

  hover({ clientX, clientY, offsetX, offsetY }) {
    if (!this.drag) {
      const state = this.stateAt(offsetX, offsetY);
      this.canvas.title = state === null ? "" : this.game.describe(state).join(", ");
      return;
    }
    const shift = [clientX - this.drag.from[0], clientY - this.drag.from[1]];
    this.drag.moved ||= Math.hypot(...shift) > 4;
    if (!this.drag.moved) return;
    this.pan = this.drag.pan.map((pan, axis) => pan + shift[axis]);
    this.drawSoon();
  }

  stateAt(x, y) {
    let [nearest, reach] = [null, 14];
    for (const state of this.scene.states) {
      const [px, py] = this.pixel(state);
      const distance = Math.hypot(px - x, py - y);
      if (distance < reach) [nearest, reach] = [state, distance];
    }
    return nearest;
  }

  // Columns by moves from the current state, with the end of the trail to its left.
  nearby() {
    const { game } = this;
    const places = new Map([[game.state, [0, 0]]]);
    game.trailStates.slice(-3, -1).reverse().forEach((state, k) => {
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

  // Fit the scene to the canvas, then apply the pan and zoom.
  project() {
    const { scene, canvas, zoom, pan } = this;
    scene.bounds ??= [0, 1].map((axis) => {
      const values = scene.states.map((state) => scene.place(state)[axis]);
      return [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
    });
    const size = [canvas.clientWidth, canvas.clientHeight];
    let scales = scene.bounds.map(([low, high], axis) => (size[axis] - 44) / (high - low || 1));
    if (!scene.stretch) scales = scales.map(() => Math.min(...scales));
    const [dx, dy] = scene.bounds.map(
      ([low, high], axis) => (size[axis] / 2 - (scales[axis] * (low + high)) / 2) * zoom + pan[axis],
    );
    this.pixel = (state) => {
      const place = scene.place(state);
      return place && [place[0] * scales[0] * zoom + dx, place[1] * scales[1] * zoom + dy];
    };
  }

  drawSoon() {
    cancelAnimationFrame(this.frame);
    this.frame = requestAnimationFrame(() => this.draw());
  }

  draw() {
    const { game, isNear } = this;
    this.scene = isNear ? this.nearby() : this.whole;
    this.project();
    const context = freshContext(this.canvas);
    const key = [isNear && this.scene.states, this.zoom, this.pan, this.coloring.name, game.hints];
    this.backdrop.draw(context, key, (backdrop) => this.drawScene(backdrop));

    const trail = game.trailStates.map(this.pixel);
    trace(context, trail.slice(trail.lastIndexOf(undefined) + 1));
    stroke(context, themeColor("trail"), 2.5);
    const here = this.pixel(game.state);
    context.beginPath();
    context.arc(...here, this.radius + 4, 0, 2 * Math.PI);
    stroke(context, themeColor("ink"), 2.5);
    const moves = game.movesFrom(game.state);
    for (const { name, to } of isNear && moves.length <= 14 ? moves : []) {
      const [x, y] = this.pixel(to);
      if (to !== game.state) write(context, name, [x, y - this.radius - 8], 11, themeColor("ink"), 80);
    }
  }

  drawScene(context) {
    const { game, canvas, pixel } = this;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight];
    const visible = this.scene.states.filter((state) => {
      const [x, y] = pixel(state);
      return x > -20 && x < width + 20 && y > -20 && y < height + 20;
    });
    const radius = (this.radius = Math.min(7, Math.max(0.8, 0.17 * Math.sqrt((width * height) / visible.length))));
    if (visible.length * (game.data.jumps.length / game.size) <= MAX_DRAWN_EDGES) this.drawEdges(context, visible);

    const [outline, cross] = [themeColor("faint"), themeColor("fatal")];
    for (const state of visible) {
      const [x, y] = pixel(state);
      const isDead = game.hints && game.data.toGoal[state] === DEAD;
      context.fillStyle = this.coloring.color(state);
      if (radius < 2) {
        if (isDead) context.fillStyle = cross; // too small for the cross itself
        context.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
        continue;
      }
      context.beginPath();
      context.arc(x, y, radius, 0, 2 * Math.PI);
      context.fill();
      stroke(context, outline, 0.5);
      if (isDead) {
        trace(context, [[x - radius, y - radius], [x + radius, y + radius], [x, y], [x + radius, y - radius], [x - radius, y + radius]]);
        stroke(context, cross, radius / 3);
      }
    }
    for (const state of visible) {
      const [x, y] = pixel(state);
      if (game.hints && game.data.toGoal[state] === 0) star(context, [x, y], radius + 5);
      if (game.data.distance[state] === 0) polygon(context, [[x, y - 7], [x + 7, y], [x, y + 7], [x - 7, y]], theme.paper);
    }
  }

  drawEdges(context, states) {
    const head = this.radius >= 3.5 ? 6 : 0;
    context.beginPath();
    for (const state of states) {
      const [x, y] = this.pixel(state);
      for (const end of this.game.movesFrom(state).map(({ to }) => this.pixel(to))) {
        if (!end) continue;
        context.moveTo(x, y);
        context.lineTo(...end);
        const angle = Math.atan2(end[1] - y, end[0] - x);
        const back = (length, turn) => [-length * Math.cos(angle + turn), -length * Math.sin(angle + turn)];
        const tip = back(this.radius + 2, 0).map((shift, axis) => end[axis] + shift);
        for (const turn of head ? [-0.4, 0.4] : []) {
          context.moveTo(...tip);
          context.lineTo(...back(head, turn).map((shift, axis) => tip[axis] + shift));
        }
      }
    }
    context.globalAlpha = head ? 0.7 : 0.35;
    stroke(context, themeColor("faint"), head ? 0.9 : 0.5);
    context.globalAlpha = 1;
  }
}
