// Keeps the game over a reload of the same file. A page in a notebook has no address of its own, and begins anew.

import { byId } from "./dom.js";
import { recall, remember } from "./storage.js";

export function rememberGame(game) {
  if (window.location.protocol === "about:") return;
  const key = `puzzlespace ${window.location.pathname} ${byId("data").dataset.checksum}`;
  const record = recall("sessionStorage", key);
  if (record?.steps) {
    game.restore(record);
    byId("hints").checked = record.hints;
  }
  const keep = () => remember("sessionStorage", key, { ...game.record, hints: byId("hints").checked });
  window.addEventListener("pagehide", keep);
  document.addEventListener("visibilitychange", keep);
}
