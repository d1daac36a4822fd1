// The browser's History: the latest board, valid or not, of each recent editing run, and each that was replaced.
// A run has a key of its own, so no editor changes what another has kept.

import { isSame } from "./draft.js";
import { forget, keysIn, recall, remember } from "./storage.js";

const PREFIX = "puzzlespace editor ";
const MOST_KEPT = 50;

export const newRun = () => PREFIX + Math.random();

// The newest first. A key from release 0.4.0 holds several entries, which do not say of what kind they are.
function entriesOf(kind) {
  const keys = keysIn("localStorage").filter((key) => key.startsWith(PREFIX));
  const entries = keys.flatMap((run) => [recall("localStorage", run) ?? []].flat().map((entry) => ({ ...entry, run })));
  return entries.filter((entry) => (entry.kind ?? kind) === kind).sort((a, b) => b.time - a.time);
}

export const historyOf = (kind) => entriesOf(kind).slice(0, MOST_KEPT);

// Says whether the board was kept.
export function keepInHistory(run, kind, board) {
  const isNew = !recall("localStorage", run);
  for (const old of isNew ? entriesOf(kind).slice(MOST_KEPT - 1) : []) if (old.kind) forget("localStorage", old.run);
  return remember("localStorage", run, { kind, board, time: Date.now() });
}

// Gives a board an entry of its own, unless it has one.
export function shelve(kind, board) {
  if (!entriesOf(kind).some((entry) => isSame(entry.board, board))) keepInHistory(newRun(), kind, board);
}
