// The browser's copy of painted work, valid or not, filed under the board that it was painted over.
// Each view has an entry of its own, so that painting anew never replaces what an earlier view left.

import { isSame } from "./draft.js";
import { recall, remember } from "./storage.js";

const MOST_KEPT = 5;

export class Keeper {
  // `origin` names the board that the editor was given, and `board` is the one that it shows now.
  constructor(origin, board, author) {
    Object.assign(this, { key: `puzzlespace editor ${origin}`, author, last: board, isKept: true });
    const newest = this.entries.at(-1);
    if (newest && isSame(newest.board, board)) this.author = newest.author;
    else this.offer = newest;
  }

  get entries() {
    return recall("localStorage", this.key) ?? [];
  }

  keep(board) {
    if (isSame(board, this.last)) return;
    const others = this.entries.filter(({ author }) => author !== this.author);
    const entry = { author: this.author, board, time: Date.now() };
    this.isKept = remember("localStorage", this.key, [...others, entry].slice(-MOST_KEPT));
    this.last = board;
  }

  // The work on offer has been restored or turned down.
  settle() {
    remember("localStorage", this.key, this.entries.filter(({ author }) => author !== this.offer.author));
    this.offer = undefined;
  }
}
