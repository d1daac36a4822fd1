// The compiled graph and the player's way through it. States are numbers, and 0 is the first.

const [DEAD, UNKNOWN] = [-1, -2];

class Game {
  constructor(data) {
    this.data = data;
    this.size = data.degrees.length;
    this.firstEdge = new Int32Array(this.size + 1);
    data.degrees.forEach((degree, state) => (this.firstEdge[state + 1] = this.firstEdge[state] + degree));
    this.onChange = () => {};
    this.hints = true;
    this.reset();
  }

  movesFrom(state) {
    const { jumps, moves, moveNames } = this.data;
    const found = [];
    for (let edge = this.firstEdge[state]; edge < this.firstEdge[state + 1]; edge++) {
      found.push({ name: moveNames[moves[edge]], to: state + jumps[edge] });
    }
    return found;
  }

  // A trail is its last step: the state, the steps before it, and what undoing it returns to.
  get state() {
    return this.trail.state;
  }

  get trailStates() {
    const states = [];
    for (let step = this.trail; step; step = step.before) states.push(step.state);
    return states.reverse();
  }

  static extend(trail, state) {
    return { state, before: trail, undone: trail, made: trail ? trail.made + 1 : 0 };
  }

  go(trail) {
    this.trail = trail;
    this.best = [trail];
    for (let left = this.data.toGoal[trail.state]; left > 0; left--) {
      const last = this.best.at(-1);
      const move = this.movesFrom(last.state).find(({ to }) => this.data.toGoal[to] === left - 1);
      this.best.push(Game.extend(last, move.to));
    }
    this.scrub(0);
  }

  scrub(position) {
    this.position = position;
    this.trail = this.best[position];
    this.onChange();
  }

  move(to) {
    this.go(Game.extend(this.trail, to));
  }

  undo() {
    if (this.trail.undone) this.go(this.trail.undone);
  }

  reset() {
    this.go(Game.extend(null, 0));
  }

  // A neighbor is reached by a move, and any other state by a shortest way from the start.
  jump(target) {
    if (target === this.state) return;
    if (this.movesFrom(this.state).some(({ to }) => to === target)) return this.move(target);
    this.parents ??= this.findParents();
    const way = [];
    for (let state = target; state >= 0; state = this.parents[state]) way.push(state);
    this.go({ ...way.reduceRight((trail, state) => Game.extend(trail, state), null), undone: this.trail });
  }

  findParents() {
    const { distance } = this.data;
    const parents = new Int32Array(this.size).fill(-1);
    for (let state = 0; state < this.size && distance[state] >= 0; state++) {
      for (const { to } of this.movesFrom(state)) {
        if (parents[to] < 0 && distance[to] > distance[state]) parents[to] = state;
      }
    }
    return parents;
  }

  // What a move to this state does to the player's prospects, or null once the game is decided.
  judge(to) {
    const [now, then] = [this.data.toGoal[this.state], this.data.toGoal[to]];
    if (now <= 0) return null;
    if (then === UNKNOWN) return { kind: "unknown", text: "? unknown" };
    if (then < 0) return { kind: "fatal", text: "✕ fatal" };
    if (then < now) return { kind: "optimal", text: "✓ optimal" };
    return { kind: "slower", text: `loses ${then + 1 - now}` };
  }

  describe(state) {
    return this.data.fields.map(({ name, values, codes }) => `${name} ${values[codes[state]]}`);
  }
}
