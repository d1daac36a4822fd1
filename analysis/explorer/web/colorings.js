// Ways to color the graph. Each has `color(state)`, and a legend of [CSS background, text before, text after].

import { shadeOf, theme } from "./drawing.js";
import { tidy } from "./game.js";

const SHADES = 64;

function rampColoring(size, valueOf, missing) {
  let [low, high, isPartial] = [Infinity, -Infinity, false];
  for (let state = 0; state < size; state++) {
    const value = valueOf(state);
    if (value === null) isPartial = true;
    else [low, high] = [Math.min(low, value), Math.max(high, value)];
  }
  const legend = low <= high ? [[`linear-gradient(90deg, ${theme.ramp})`, `${tidy(low)}`, `${tidy(high)}`]] : [];
  if (isPartial) legend.push([theme.faint, "", missing]);
  const shades = Array.from({ length: SHADES + 1 }, (_, k) => shadeOf(k / SHADES));
  const shade = (value) => shades[Math.round((SHADES * (value - low)) / (high - low || 1))];
  return { legend, color: (state) => (valueOf(state) === null ? theme.faint : shade(valueOf(state))) };
}

function fieldColoring({ values, codes, numeric }) {
  if (numeric && values.length > theme.palette.length) {
    return rampColoring(codes.length, (state) => values[codes[state]]);
  }
  const sorted = [...values].sort((a, b) => (numeric ? a - b : a.localeCompare(b, "en", { numeric: true })));
  // A value that names a color is shown in it.
  const areColors = values.every((value) => /^[a-z]+$/.test(value) && CSS.supports("color", value));
  const colorOf = (value) => (areColors ? value : theme.palette[sorted.indexOf(value)]);
  const colors = values.map(colorOf);
  return { legend: sorted.map((value) => [colorOf(value), "", String(value)]), color: (state) => colors[codes[state]] };
}

// A place is better seen on the board, and a color for each of many values tells nothing.
const isWorthColoring = ({ name, values, numeric }) =>
  values.length > 1 && !["row", "col"].includes(name) && (numeric || values.length <= theme.palette.length);

export function coloringsOf({ distance, toGoal, fields, costs }) {
  const ramp = (values, missing) => () =>
    rampColoring(values.length, (state) => (values[state] < 0 ? null : values[state]), missing);
  const unit = costs ? "cost" : "moves";
  return [
    [`${unit} from the start`, ramp(distance, "cut off")],
    [`${unit} to a goal`, ramp(toGoal, "none known")],
    ...fields.filter(isWorthColoring).map((field) => [field.title, () => fieldColoring(field)]),
  ];
}

export const plainColoring = () => ({ legend: [[theme.live, "", "seen so far"]], color: () => theme.live });
