// The compiled graph and the player's way through it. States are numbers, and 0 is the start. Nothing here draws.

import { arrowsOf } from "./arrows.js";

export const [DEAD, UNKNOWN] = [-1, -2];

// A cost as Python prints it: exactly if it is whole, and otherwise to twelve digits.
export const tidy = (cost) => (Number.isInteger(cost) ? cost : Number(cost.toPrecision(12))) + 0;

// A trail is its last step: the state, the move to it, the step before, and what undoing it returns to,
// which is the position before its whole gesture.
// Where walking is no move, it also has the player's cell. `hinted` counts the moves that the page made itself.
const firstStep = (cell, undone) => ({ state: 0, cell, before: null, undone, made: 0, paid: 0, hinted: 0 });
const stepOn = (trail, move, isHint = false) => ({
  state: move.to,
  cell: move.cell,
  move,
  before: trail,
  undone: trail,
  made: trail.made + 1,
  paid: trail.paid + move.cost,
  hasJumped: trail.hasJumped,
  hinted: trail.hinted + isHint,
});
const jumpFrom = (trail, state) => ({
  ...stepOn(trail, { to: state, cost: 0 }),
  made: trail.made,
  isJump: true,
  hasJumped: true,
});

function stepsTo(last) {
  const steps = [];
  for (let step = last; step; step = step.before) steps.push(step);
  return steps.reverse();
}

export class Game {
  constructor(data) {
    Object.assign(this, { data, size: data.degrees.length, hints: true, onChange: () => {} });
    [this.goals, this.frontier] = [new Set(data.goals), new Set(data.frontier)];
    this.incomplete = new Set([...data.frontier, ...data.incomplete]);
    [this.seen, this.arrows] = [new Set(), arrowsOf(data.areMovesNamed ? data.moveNames : [])];
    this.firstEdge = new Int32Array(this.size + 1);
    data.degrees.forEach((degree, state) => (this.firstEdge[state + 1] = this.firstEdge[state] + degree));
    this.go(firstStep(data.board?.walksFrom, null));
  }

  movesFrom(state) {
    const { jumps, moves, moveNames, costs, board } = this.data;
    const found = [];
    for (let edge = this.firstEdge[state]; edge < this.firstEdge[state + 1]; edge++) {
      const paths = board?.paths?.values[board.paths.codes[edge]] ?? [];
      const cell = board?.walksFrom && paths[0]?.at(-1);
      found.push({ name: moveNames[moves[edge]], to: state + jumps[edge], cost: costs?.[edge] ?? 1, paths, cell });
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
    return stepsTo(this.trail);
  }

  // The steps that the player has gone back from, which stay until another move is made.
  get laterSteps() {
    const steps = stepsTo(this.tip);
    return steps.slice(steps.findIndex((step) => this.isHere(step)) + 1);
  }

  isHere({ before, move }) {
    return before === this.trail.before && move === this.trail.move;
  }

  // The steps since the latest jump.
  get route() {
    const { steps } = this;
    return steps.slice(Math.max(0, steps.findLastIndex((step) => step.isJump)));
  }

  get losingStep() {
    const isDead = (step) => this.data.toGoal[step.state] === DEAD;
    if (!isDead(this.trail)) return undefined;
    return this.steps.findLast((step) => step.before && isDead(step) && !isDead(step.before));
  }

  // How much worse than the best a move is, where both distances are known.
  lossBy(state, { to, cost }) {
    const [now, then] = [this.data.toGoal[state], this.data.toGoal[to]];
    if (now < 0 || then < 0) return null;
    const loss = cost + then - now;
    return Number.isInteger(loss) || Math.abs(loss) > 1e-12 * now ? loss : 0;
  }

  // Depth first, which goes straight to a goal unless moves that cost nothing run in circles.
  bestFrom(first) {
    const [pending, seen] = [[first], new Set([first.state])];
    let last = first;
    while (pending.length && !this.goals.has(last.state)) {
      last = pending.pop();
      const best = this.movesFrom(last.state).filter((move) => this.lossBy(last.state, move) === 0);
      for (const move of best.reverse().filter(({ to }) => !seen.has(to))) pending.push(stepOn(last, move, true));
      best.forEach(({ to }) => seen.add(to));
    }
    const steps = [];
    for (let step = last; step !== first; step = step.before) steps.push(step);
    return [first, ...steps.reverse()];
  }

  // `moves` are those that lead there from the present position, if they are to be shown.
  go(trail, moves = []) {
    [this.best, this.position, this.trail] = [this.bestFrom(trail), 0, trail];
    if (!stepsTo(this.tip).some((step) => this.isHere(step))) this.tip = trail;
    this.seen.add(this.state);
    this.onChange(moves);
  }

  scrub(position) {
    const moves = position === this.position + 1 ? [this.best[position].move] : [];
    [this.position, this.trail] = [position, this.best[position]];
    this.tip = this.trail;
    this.seen.add(this.state);
    this.onChange(moves);
  }

  play(moves) {
    let { trail } = this;
    for (const move of moves) {
      trail = { ...(move.isWalk ? { ...trail, cell: move.cell } : stepOn(trail, move)), undone: this.trail };
      this.seen.add(trail.state);
    }
    this.go(trail, moves);
  }

  // The last move and this one become one, if a single move does as much for no more.
  extend(move) {
    const { before, move: last } = this.trail;
    const isAsGood = ({ to, cost }) => to === move.to && cost <= last.cost + move.cost;
    const single = before && !move.isWalk && this.movesFrom(before.state).find(isAsGood);
    if (single) this.go({ ...stepOn(before, single), undone: this.trail }, [move]);
    else this.play([move]);
  }

  undo() {
    if (this.trail.undone) this.go(this.trail.undone);
  }

  reset() {
    this.tip = null;
    const first = this.data.board?.walksFrom;
    const hasMoved = this.trail.before || String(this.trail.cell) !== String(first);
    this.go(firstStep(first, hasMoved ? this.trail : this.trail.undone));
  }

  // A state on the player's own way is gone back to. A neighbor is reached by a move, and any other by a jump.
  visit(state) {
    const step = this.steps.findLast((past) => past.state === state);
    const move = this.moves.find(({ to }) => to === state);
    if (step) this.go(step);
    else if (move) this.play([move]);
    else this.go(jumpFrom(this.trail, state));
  }

  // The game as plain data, from which `restore` plays it again. It has the later steps too.
  get record() {
    const joinsLast = ({ before, undone }) => Boolean(before) && undone === before.undone;
    const entry = (step) => [step.state, step.cell, step.move?.name, step.hinted, joinsLast(step)];
    return { steps: [...this.steps, ...this.laterSteps].map(entry), current: this.steps.length - 1 };
  }

  restore({ steps: [[, firstCell], ...record], current }) {
    let trail = firstStep(firstCell, null);
    for (const [state, cell, name, hinted, joinsLast] of record) {
      const move = this.movesFrom(trail.state).find((option) => option.to === state && option.name === name);
      const undone = joinsLast ? trail.undone : trail;
      trail = { ...(move ? stepOn(trail, move) : jumpFrom(trail, state)), cell, hinted, undone };
      this.seen.add(state);
    }
    this.tip = trail;
    this.go(stepsTo(trail)[current]);
  }

  // What a move does to the player's prospects, or null where that is settled.
  judge(move) {
    if (this.isWon || this.data.toGoal[this.state] === DEAD) return null;
    if (this.data.toGoal[move.to] === DEAD) return { kind: "fatal", text: "✕ fatal" };
    const loss = this.lossBy(this.state, move);
    if (loss === null) return { kind: "unknown", text: "? unknown" };
    if (loss === 0) return { kind: "optimal", text: "✓ best" };
    const amount = Number(loss.toPrecision(10));
    return { kind: "slower", text: this.data.costs ? `dearer by ${amount}` : `${amount} longer` };
  }
}
