// The editor's palette and the fields of its settings.

import { element, swatch } from "./dom.js";

export function paletteOf(kit, chosen, onChoose) {
  const button = ({ tile, name }) => {
    const { color, label, ink } = kit.bareTiles[tile];
    const properties = { name: tile, ariaPressed: String(name === chosen), onclick: () => onChoose(name) };
    return element("button", properties, swatch(color, label, ink), name);
  };
  return kit.brushes.filter(({ name }) => name).map(button);
}

export function fieldOf(name, control, onChange) {
  Object.assign(control, { name, onchange: () => onChange(control.value) });
  control.onkeyup = ({ key }) => key === "Enter" && control.onchange(); // JupyterLab cancels what Enter would do
  return element("label", {}, `${name} `, control);
}

export function settingsOf(kit, onChange) {
  return kit.fields.map(({ name, choices }) => {
    const options = choices.map((choice) => new Option(choice));
    const control = choices.length ? element("select", {}, ...options) : element("input", { spellcheck: false });
    return fieldOf(name, control, (text) => onChange(name, text));
  });
}
