// The keyboard.

import { ARROWS } from "./arrows.js";
import { byId } from "./dom.js";
import { hasFixedMoves } from "./panel.js";

const SHORTCUTS = { u: "undo", backspace: "undo", r: "reset", p: "play", h: "hints", escape: "close" };

export function listenToKeys(game, onArrow, onNext) {
  // A list or a slider keeps the arrows only for someone who came to it by Tab.
  let isTabbing = false;
  document.addEventListener("pointerdown", () => (isTabbing = false));
  document.addEventListener("change", ({ target }) => isTabbing || target.blur());
  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    isTabbing ||= key === "Tab";
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (key in ARROWS && !(isTabbing && target.matches("select, [type=range]"))) {
      event.preventDefault();
      return onArrow(key);
    }
    if (target.matches("select") || (key.toLowerCase() === "p" && !game.hints)) return;
    if (key.toLowerCase() === "n") return onNext(event.shiftKey ? -1 : 1);
    const control = (hasFixedMoves(game) && byId("moves").children[key - 1]) || byId(SHORTCUTS[key.toLowerCase()]);
    if (!control) return;
    event.preventDefault();
    control.click();
  });
}
