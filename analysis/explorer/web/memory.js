// Keeps the game over a reload. A page in a notebook has no address of its own, and begins anew.

import { byId } from "./dom.js";

export function rememberGame(game) {
  if (window.location.protocol === "about:") return;
  const key = `puzzlespace ${byId("data").dataset.checksum}`;
  const withStorage = (use) => {
    try {
      use(window.sessionStorage);
    } catch {
      // A browser may refuse storage, and the game is then played without it.
    }
  };
  withStorage((storage) => {
    const kept = JSON.parse(storage.getItem(key));
    if (!kept) return;
    game.restore(kept.record);
    byId("hints").checked = kept.hints;
  });
  const keep = (storage) => storage.setItem(key, JSON.stringify({ record: game.record, hints: game.hints }));
  window.addEventListener("pagehide", () => withStorage(keep));
  document.addEventListener("visibilitychange", () => withStorage(keep));
}
