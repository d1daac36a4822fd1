// The compiled graph and the player's way through it. States are numbers, and 0 is the start. Nothing here draws.

export const [DEAD, UNKNOWN] = [-1, -2];

// A sum of costs without the rounding errors of floats.
export const tidy = (cost) => Math.round(cost * 1e8) / 1e8 + 0;

// A trail is its last step: the state, the move to it, the step before, and what undoing it returns to.
const firstStep = (undone) => ({ state: 0, before: null, undone, made: 0, paid: 0, hasJumped: false });
const stepOn = (trail, { name, to, cost }) => ({
  state: to,
  move: name,
  before: trail,
  undone: trail,
  made: trail.made + 1,
  paid: trail.paid + cost,
  hasJumped: trail.hasJumped,
});

export class Game {
  constructor(data) {
    Object.assign(this, { data, size: data.degrees.length, hints: true, onChange: () => {} });
    [this.goals, this.frontier] = [new Set(data.goals), new Set(data.frontier)];
    this.incomplete = new Set([...data.frontier, ...data.incomplete]);
    this.seen = new Set();
    this.firstEdge = new Int32Array(this.size + 1);
    data.degrees.forEach((degree, state) => (this.firstEdge[state + 1] = this.firstEdge[state] + degree));
    this.go(firstStep(null));
  }

  movesFrom(state) {
    const { jumps, moves, moveNames, costs } = this.data;
    const found = [];
    for (let edge = this.firstEdge[state]; edge < this.firstEdge[state + 1]; edge++) {
      found.push({ name: moveNames[moves[edge]], to: state + jumps[edge], cost: costs?.[edge] ?? 1 });
    }
    return found;
  }

  get state() {
    return this.trail.state;
  }

  get isWon() {
    return this.goals.has(this.state);
  }

  // A win stays won, so a goal has none.
  get moves() {
    return this.isWon ? [] : this.movesFrom(this.state);
  }

  get steps() {
    const steps = [];
    for (let step = this.trail; step; step = step.before) steps.push(step);
    return steps.reverse();
  }

  // The states passed since the latest jump.
  get route() {
    const { steps } = this;
    return steps.slice(Math.max(0, steps.findLastIndex((step) => step.isJump))).map((step) => step.state);
  }

  get losingStep() {
    const isDead = (step) => this.data.toGoal[step.state] === DEAD;
    if (!isDead(this.trail)) return undefined;
    return this.steps.findLast((step) => step.before && isDead(step) && !isDead(step.before));
  }

  // How much worse than the best a move is, where both distances are known.
  lossBy(state, { to, cost }) {
    const [now, then] = [this.data.toGoal[state], this.data.toGoal[to]];
    return now < 0 || then < 0 ? null : tidy(cost + then - now);
  }

  // Depth first, which goes straight to a goal unless moves that cost nothing run in circles.
  bestFrom(first) {
    const [pending, seen] = [[first], new Set([first.state])];
    let last = first;
    while (pending.length && !this.goals.has(last.state)) {
      last = pending.pop();
      const best = this.movesFrom(last.state).filter((move) => this.lossBy(last.state, move) === 0);
      for (const move of best.reverse().filter(({ to }) => !seen.has(to))) pending.push(stepOn(last, move));
      best.forEach(({ to }) => seen.add(to));
    }
    const steps = [];
    for (let step = last; step !== first; step = step.before) steps.push(step);
    return [first, ...steps.reverse()];
  }

  go(trail) {
    this.best = this.bestFrom(trail);
    this.scrub(0);
  }

  scrub(position) {
    this.position = position;
    this.trail = this.best[position];
    this.seen.add(this.state);
    this.onChange();
  }

  play(moves) {
    let { trail } = this;
    for (const move of moves) {
      if (!this.goals.has(trail.state)) trail = stepOn(trail, move);
      this.seen.add(trail.state);
    }
    this.go(trail);
  }

  undo() {
    if (this.trail.undone) this.go(this.trail.undone);
  }

  reset() {
    if (this.trail.before) this.go(firstStep(this.trail));
  }

  returnTo(step) {
    if (step !== this.trail) this.go({ ...step, undone: this.trail });
  }

  // A neighbor is reached by a move, and any other state by a jump, which counts as none.
  visit(state) {
    const move = this.moves.find(({ to }) => to === state);
    if (move) return this.play([move]);
    if (state === this.state) return;
    const { trail } = this;
    this.go({ state, isJump: true, before: trail, undone: trail, made: trail.made, paid: trail.paid, hasJumped: true });
  }

  // What a move does to the player's prospects, or null where that is settled.
  judge(move) {
    if (this.isWon || this.data.toGoal[this.state] === DEAD) return null;
    if (this.data.toGoal[move.to] === DEAD) return { kind: "fatal", text: "✕ fatal" };
    const loss = this.lossBy(this.state, move);
    if (loss === null) return { kind: "unknown", text: "? unknown" };
    if (loss === 0) return { kind: "optimal", text: "✓ best" };
    return { kind: "slower", text: `${loss} ${this.data.costs ? "dearer" : "longer"}` };
  }

  // A plain tuple's fields are numbered, and a lone value's is "state": neither name says anything.
  describe(state, withNames = true) {
    const { fields } = this.data;
    const texts = fields.map(({ values, codes }) => values[codes[state]]);
    if (fields.length === 1) return String(texts[0]);
    if (!withNames || fields[0].name === "0") return `(${texts.join(", ")})`;
    return fields.map(({ name }, k) => `${name} ${texts[k]}`).join(", ");
  }
}
