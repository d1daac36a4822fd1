// The explorer's state graph.

import { Backdrop, disc, freshContext, pageColor, polygon, star, stroke, theme, trace, write } from "./drawing.js";
import { DEAD, tidy } from "./game.js";
import { nearbyScene, projection, seenScene, wholeScene } from "./scenes.js";
import { Viewport } from "./viewport.js";
import { describe } from "./words.js";

const MAX_DRAWN_EDGES = 15000;
const MAX_LABELED = 40;
const MAX_STARS = 12;
const PICK_PIXELS = 16;
const OWN_WAY_PIXELS = 3;
const NAME_PIXELS = 80;
const PIXELS_A_RADIAN = 120;

export class GraphView {
  constructor(canvas, game, onPick) {
    Object.assign(this, { canvas, game, backdrop: new Backdrop(), whole: wholeScene(game.data), marked: [] });
    const click = (pixel) => this.stateAt(pixel) !== null && onPick(this.stateAt(pixel));
    const hover = (pixel) => {
      const state = this.stateAt(pixel);
      canvas.title = state === null ? "" : describe(game.data, { state });
    };
    const turning = game.data.z && {
      grabs: () => !this.isNear,
      dragging: (from, to) => this.turn(from, to),
      drop: (from, to) => (this.angles = this.turn(from, to)),
    };
    this.angles = [0, 0];
    this.viewport = new Viewport(canvas, { redraw: () => this.drawSoon(), click, hover, ...turning }, 2000);
  }

  turn(from, to) {
    const angles = this.angles.map((angle, axis) => angle + (to[axis] - from[axis]) / PIXELS_A_RADIAN);
    this.whole = { ...wholeScene(this.game.data, angles), angles };
    this.scene = this.game.hints ? this.whole : seenScene(this.game, this.whole);
    this.drawSoon();
    return angles;
  }

  get focus() {
    return this.pixel(this.game.state);
  }

  // In a crowd, a state on the player's own way is the likelier aim.
  stateAt([x, y]) {
    const own = new Set(this.game.steps.map(({ state }) => state));
    let [nearest, reach] = [null, PICK_PIXELS];
    for (const state of this.scene.states) {
      const [px, py] = this.pixel(state);
      const distance = Math.hypot(px - x, py - y) - (own.has(state) ? OWN_WAY_PIXELS : 0);
      if (distance < reach) [nearest, reach] = [state, distance];
    }
    return nearest;
  }

  // The game has gone to another state, or the options have changed.
  update() {
    const { game } = this;
    if (!game.hints) this.scene = seenScene(game, this.whole);
    else this.scene = this.isNear ? nearbyScene(game) : this.whole;
    this.viewport.follow(projection(this.scene, this.canvas, this.viewport)(game.state));
    this.draw();
  }

  drawSoon() {
    cancelAnimationFrame(this.frame);
    this.frame = requestAnimationFrame(() => this.draw());
  }

  draw() {
    const { game, scene, viewport, canvas } = this;
    if (!canvas.clientWidth) return;
    this.pixel = projection(scene, canvas, viewport);
    const context = freshContext(canvas);
    const view = [viewport.zoom, viewport.pan, this.whole.angles];
    const key = [scene !== this.whole && scene.states, view, this.coloring.name, game.hints];
    this.backdrop.draw(context, key, (backdrop) => this.drawScene(backdrop));

    for (const pixel of this.marked.map(this.pixel).filter(Boolean)) {
      disc(context, pixel, this.radius + 2.5);
      stroke(context, pageColor("marked"), 1.5);
    }
    const route = game.route.map(({ state }) => this.pixel(state));
    trace(context, route.slice(route.lastIndexOf(undefined) + 1));
    stroke(context, pageColor("trail"), 2.5);
    if (game.trail.isJump && this.pixel(game.trail.before.state)) {
      context.setLineDash([4, 5]);
      trace(context, [this.pixel(game.trail.before.state), this.focus]);
      stroke(context, pageColor("trail"), 1.5);
      context.setLineDash([]);
    }
    disc(context, this.focus, this.radius + 4);
    stroke(context, pageColor("ink"), 2.5);
    const isNamed = game.hints && this.isNear && game.moves.length <= 14;
    for (const { name, to } of isNamed ? game.moves.filter((move) => move.to !== game.state) : []) {
      const [x, y] = this.pixel(to);
      const inView = Math.min(Math.max(x, NAME_PIXELS / 2), canvas.clientWidth - NAME_PIXELS / 2);
      write(context, name, [inView, y - this.radius - 8], 11, pageColor("ink"), NAME_PIXELS);
    }
  }

  drawScene(context) {
    const { game, canvas, pixel } = this;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight];
    const visible = this.scene.states.filter((state) => {
      const [x, y] = pixel(state);
      return x > -20 && x < width + 20 && y > -20 && y < height + 20;
    });
    const radius = (this.radius = Math.min(7, Math.max(0.7, 0.13 * Math.sqrt((width * height) / visible.length))));
    if (this.scene.sheets) this.drawSheets(context);
    const goals = game.hints ? visible.filter((state) => game.goals.has(state)) : [];
    for (const state of goals.length > MAX_STARS ? goals : []) disc(context, pixel(state), radius + 4, theme.star);
    if (visible.length * (game.data.jumps.length / game.size) <= MAX_DRAWN_EDGES) this.drawEdges(context, visible);

    // The dead go first and gray, so that they bury nothing; but if all are dead, the coloring is what there is.
    const isGray = (state) => game.hints && game.data.toGoal[0] !== DEAD && game.data.toGoal[state] === DEAD;
    const [outline, quiet] = [pageColor("faint"), pageColor("quiet")];
    for (const state of [...visible.filter(isGray), ...visible.filter((other) => !isGray(other))]) {
      const [[x, y], color] = [pixel(state), isGray(state) ? quiet : this.coloring.color(state)];
      if (radius < 2) {
        Object.assign(context, { fillStyle: color }).fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
        continue;
      }
      disc(context, [x, y], radius, color);
      if (!isGray(state)) stroke(context, outline, 0.6);
    }
    for (const state of goals.length > MAX_STARS ? [] : goals) star(context, pixel(state), radius + 5);
    if (pixel(0)) {
      const [x, y] = pixel(0);
      polygon(context, [[x, y - 7], [x + 7, y], [x, y + 7], [x - 7, y]], theme.paper);
    }
    if (visible.length <= MAX_LABELED) this.label(context, visible);
  }

  drawSheets(context) {
    const { outlines, names } = this.scene.sheets;
    outlines.forEach((outline, sheet) => {
      const corners = outline.map(this.pixel);
      trace(context, [...corners, corners[0]]);
      stroke(context, pageColor("quiet"), 1);
      const [[left, top], [right], [, bottom]] = corners;
      if (bottom - top > 24) write(context, names[sheet], [(left + right) / 2, top - 7], 11, pageColor("faint"));
    });
  }

  // Each label takes the first free place beside its state, and each cost the first on its edge. Others are left out.
  label(context, states) {
    const [{ game }, { clientWidth: width, clientHeight: height }] = [this, this.canvas];
    const { board, costs } = game.data;
    context.font = "11px system-ui, sans-serif";
    const taken = states.map((state) => [...this.pixel(state), this.radius]);
    const put = (text, color, placesFor) => {
      const half = context.measureText(text).width / 2;
      const isInView = ([x, y]) => x >= half && x <= width - half && y >= 6 && y <= height - 6;
      const isFree = ([x, y]) => taken.every(([tx, ty, w]) => Math.abs(x - tx) > half + w || Math.abs(y - ty) > 12);
      const place = placesFor(half).filter(isInView).find(isFree);
      if (!place) return [];
      taken.push([...place, half]);
      Object.assign(context, { strokeStyle: pageColor("panel"), lineWidth: 3 }).strokeText(text, ...place);
      write(context, text, place, 11, pageColor(color));
      return [text];
    };
    const isLabeled = !board || board.isPortrait || (board.hasPlayer && game.size <= MAX_LABELED);
    this.labels = (isLabeled ? states : []).flatMap((state) => {
      const [[x, y], gap] = [this.pixel(state), this.radius + 12];
      return put(describe(game.data, { state }, false).slice(0, 30), "ink", (half) => {
        const inView = Math.min(Math.max(x, half + 2), width - half - 2);
        return [[inView, y + gap], [inView, y - gap], [x + half + gap, y], [x - half - gap, y]];
      });
    });
    this.costs = (costs ? states : []).flatMap((state) =>
      game.movesFrom(state).flatMap(({ to, cost }) => {
        const back = game.movesFrom(to).find((move) => move.to === state);
        if (to === state || !this.pixel(to) || (back?.cost === cost && to < state)) return [];
        // Where the way back has another cost, each stands nearer the state that it leads to.
        const shares = back && back.cost !== cost ? [0.7, 0.8] : [0.5, 0.4, 0.6, 0.3, 0.7];
        const along = (share) => this.pixel(state).map((part, axis) => part + share * (this.pixel(to)[axis] - part));
        return put(String(tidy(cost)), "faint", () => shares.map(along));
      }),
    );
  }

  // A move and its reverse are one line, and only a one-way move has an arrowhead.
  drawEdges(context, states) {
    const { game, radius } = this;
    context.beginPath();
    for (const state of states) {
      const [x, y] = this.pixel(state);
      for (const { to } of game.movesFrom(state)) {
        const end = this.pixel(to);
        if (!end) continue;
        context.moveTo(x, y);
        context.lineTo(...end);
        if (radius < 3.5 || game.movesFrom(to).some((back) => back.to === state)) continue;
        const angle = Math.atan2(end[1] - y, end[0] - x);
        const behind = ([px, py], far, turn) => [px - far * Math.cos(angle + turn), py - far * Math.sin(angle + turn)];
        const tip = behind(end, radius + 2, 0);
        context.moveTo(...behind(tip, 7, -0.4));
        context.lineTo(...tip);
        context.lineTo(...behind(tip, 7, 0.4));
      }
    }
    context.globalAlpha = radius >= 3.5 ? 0.7 : 0.4;
    stroke(context, pageColor("faint"), radius >= 3.5 ? 0.9 : 0.5);
    context.globalAlpha = 1;
  }
}
