// Small helpers for the document.

export const byId = (id) => document.getElementById(id);
export const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

// Strings among the children become text nodes, never markup.
export function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

export function swatch(background, text = "", color = "") {
  const node = element("i", { className: background.startsWith("linear") ? "ramp" : "" }, text);
  Object.assign(node.style, { background, color });
  return node;
}
