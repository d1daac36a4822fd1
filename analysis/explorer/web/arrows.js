// Which arrow key the name of a move stands for. Nothing here draws.

export const ARROWS = {
  ArrowUp: { way: [-1, 0], sign: "↑", words: /\b(north|up)\b/i, onFoot: /\b(forward|go)\b/i },
  ArrowDown: { way: [1, 0], sign: "↓", words: /\b(south|down)\b/i, onFoot: /\bback\b/i },
  ArrowLeft: { way: [0, -1], sign: "←", words: /\b(west|left)\b/i },
  ArrowRight: { way: [0, 1], sign: "→", words: /\b(east|right)\b/i },
};

// A name with one word of direction has that arrow. "Forward" and "back" get theirs only where no name says up or down.
export function arrowsOf(names) {
  const keysFor = (name, kind) => Object.keys(ARROWS).filter((key) => ARROWS[key][kind]?.test(name));
  const hasVertical = names.some((name) => keysFor(name, "words").some((key) => ARROWS[key].onFoot));
  const found = new Map();
  for (const name of names) {
    const plain = keysFor(name, "words");
    const keys = plain.length || hasVertical ? plain : keysFor(name, "onFoot").slice(-1);
    if (keys.length === 1) found.set(name, keys[0]);
  }
  return found;
}

// Says what each arrow does, where the names have more to say than the arrow itself.
export function arrowsInWords(arrows) {
  const namesOf = (key) => [...arrows.keys()].filter((name) => arrows.get(name) === key).sort();
  const told = Object.keys(ARROWS).filter((key) => namesOf(key).length);
  if (!told.length || arrows.size > 2 * told.length) return "The arrow keys move.";
  return `The arrow keys: ${told.map((key) => `${ARROWS[key].sign} ${namesOf(key).join(" or ")}`).join(", ")}.`;
}
