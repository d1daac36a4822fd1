// Playing a puzzle that has no board: a move is named by the cells of its picture that it changes. Nothing here draws.

import { isSameCell } from "./lattice.js";
import { covers, piecesIn } from "./pieces.js";

const lookOf = ({ style }) => `${style.color} ${style.label}`;
const holdsThing = (piece) => Boolean(piece) && !piece.style.isBlank;

export class Pointing {
  constructor(game) {
    Object.assign(this, { game, board: game.data.board, clicks: [] });
  }

  // Each cell that a move changes, with what is there before and after.
  changesBy(move) {
    const ends = [this.game.trail, { state: move.to }].map((position) => piecesIn(this.board, position));
    const [before, after] = ends.map((pieces) => new Map(pieces.map((piece) => [String(piece.cell), piece])));
    const pairs = [...new Set([...before.keys(), ...after.keys()])].map((key) => [before.get(key), after.get(key)]);
    const changed = pairs.filter(([old, now]) => !old || !now || lookOf(old) !== lookOf(now));
    return changed.map(([old, now]) => ({ old, now, piece: old ?? now, cell: (old ?? now).cell }));
  }

  stackAt([row, col]) {
    return this.board.stacks.find(([top, left, , width]) => row >= top && col >= left && col < left + width);
  }

  // The moves that change each of these cells. A cell of a stack that none changes stands for all of the stack.
  optionsAfter(clicks) {
    let options = this.game.moves.map((move) => ({ move, changes: this.changesBy(move), hits: [] }));
    for (const cell of clicks) {
      const narrowed = (isHit) =>
        options
          .map((option) => ({ ...option, hits: [...option.hits, option.changes.filter(isHit)] }))
          .filter(({ hits }) => hits.at(-1).length);
      const [exact, stack] = [narrowed(({ piece }) => covers(piece, cell)), this.stackAt(cell)];
      options = exact.length || !stack ? exact : narrowed((change) => this.stackAt(change.cell) === stack);
    }
    return options;
  }

  // Whether the first click is where a thing, or an amount, comes from.
  isFromFirst({ changes, hits: [first] }) {
    return first.some(({ old, now }) => {
      if (!holdsThing(old)) return false;
      if (!holdsThing(now) || Number(now.style.label) < Number(old.style.label)) return true;
      const isNumber = !Number.isNaN(Number(old.style.label));
      return !isNumber && changes.some((other) => other.now && lookOf(other.now) === lookOf(old));
    });
  }

  // The move that some clicks name, if they leave no doubt.
  named(options, isComplete) {
    const cellsOf = ({ changes }) => changes.map(({ cell }) => cell).join(" ");
    const areAlike = new Set(options.map(cellsOf)).size === 1;
    const departing = isComplete || areAlike ? options.filter((option) => this.isFromFirst(option)) : [];
    return [options, departing].find(({ length }) => length === 1)?.[0].move;
  }

  // Each answers with a list of one move, or with why there is none, or with null while a choice is open.

  click(cell) {
    const earlier = this.clicks;
    if (earlier.length && isSameCell(earlier.at(-1), cell)) return this.clickAgain();
    // A cell that no remaining move changes begins a new choice.
    this.clicks = this.optionsAfter([...earlier, cell]).length ? [...earlier, cell] : [cell];
    return this.outcome("No move changes that now.");
  }

  drag(from, to) {
    this.clicks = [from, to];
    return this.outcome("No move takes that there.");
  }

  // This makes the move that changes nothing else, as when a ferryman crosses alone, or else lets the choice go.
  clickAgain() {
    const fewest = Math.min(...this.options.map(({ changes }) => changes.length));
    const plain = this.options.filter(({ changes }) => changes.length === fewest);
    const isPart = ({ changes }) => plain[0].changes.every(({ cell }) => changes.some((c) => isSameCell(c.cell, cell)));
    const move = plain.length === 1 && this.options.every(isPart) && plain[0].move;
    this.clicks = [];
    return move ? [move] : null;
  }

  outcome(refusal) {
    const { options } = this;
    const move = this.named(options, this.clicks.length > 1);
    if (move || !options.length) this.clicks = [];
    if (move) return [move];
    return options.length ? null : refusal;
  }

  get options() {
    return this.clicks.length ? this.optionsAfter(this.clicks) : [];
  }

  // The pieces that were clicked, and the others that a remaining move changes.
  get marks() {
    const { options } = this;
    const chosen = options.flatMap(({ hits }) => hits.flat());
    const isChosen = ({ cell }) => chosen.some((hit) => isSameCell(hit.cell, cell));
    const others = options.flatMap(({ changes }) => changes).filter((change) => !isChosen(change));
    return { chosen: chosen.map(({ piece }) => piece), others: others.map(({ piece }) => piece) };
  }

  get inWords() {
    if (!this.clicks.length) return "";
    const where = this.marks.others.length ? "Click a marked cell, or a marked button." : "Use a marked button.";
    return `${this.options.length} moves change that. ${where}`;
  }
}
