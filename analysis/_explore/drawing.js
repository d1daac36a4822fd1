// What the two canvases and the panel share.

const byId = (id) => document.getElementById(id);
const themeColor = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);

// Strings among the children become text nodes, never markup.
function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

// Size a canvas's pixels to the screen's, which also clears it.
function freshContext(canvas, width = canvas.clientWidth, height = canvas.clientHeight) {
  canvas.width = Math.max(1, width * devicePixelRatio);
  canvas.height = Math.max(1, height * devicePixelRatio);
  const context = canvas.getContext("2d");
  context.scale(devicePixelRatio, devicePixelRatio);
  return Object.assign(context, { textAlign: "center", textBaseline: "middle", lineJoin: "round" });
}

// The part of a picture that no move changes: painted again only when its key does.
class Backdrop {
  canvas = document.createElement("canvas");

  draw(context, key, paint) {
    const { clientWidth: width, clientHeight: height } = context.canvas;
    const fullKey = JSON.stringify([key, width, height, devicePixelRatio, themeColor("ink")]);
    if (fullKey !== this.key) paint(freshContext(this.canvas, width, height));
    this.key = fullKey;
    context.drawImage(this.canvas, 0, 0, width, height);
  }
}

function trace(context, points) {
  context.beginPath();
  for (const [x, y] of points) context.lineTo(x, y);
}

function stroke(context, color, width) {
  Object.assign(context, { strokeStyle: color, lineWidth: width }).stroke();
}

function polygon(context, points, color) {
  trace(context, points);
  context.closePath();
  Object.assign(context, { fillStyle: color }).fill();
  stroke(context, "#1c1c1c", 1);
}

function star(context, [x, y], radius) {
  const spokes = Array.from({ length: 10 }, (_, k) => [radius * (k % 2 ? 0.45 : 1), (k * Math.PI) / 5]);
  polygon(context, spokes.map(([r, angle]) => [x + r * Math.sin(angle), y - r * Math.cos(angle)]), "#ffd23f");
}

function write(context, text, [x, y], size, color, maxWidth) {
  if (size < 5) return;
  Object.assign(context, { font: `${size}px system-ui, sans-serif`, fillStyle: color });
  context.fillText(text, x, y, maxWidth);
}

const RAMP = [[240, 229, 66], [94, 201, 98], [33, 145, 140], [59, 95, 170], [120, 70, 180]];
const CATEGORIES = ["#56b4e9", "#e69f00", "#009e73", "#f0e442", "#cc79a7", "#0072b2", "#b9a88f", "#9d8fe0"];
const SHADES = Array.from({ length: 65 }, (_, k) => {
  const low = Math.min(k >> 4, 3);
  return `rgb(${RAMP[low].map((part, i) => Math.round(part + (RAMP[low + 1][i] - part) * (k / 16 - low)))})`;
});

// A coloring is `color(state)`, and a legend of [CSS background, text before, text after].
function rampColoring(size, valueOf, missing, name = String) {
  let [low, high, isPartial] = [Infinity, -Infinity, false];
  for (let state = 0; state < size; state++) {
    const value = valueOf(state);
    if (value === null) isPartial = true;
    else [low, high] = [Math.min(low, value), Math.max(high, value)];
  }
  const legend = low <= high ? [[`linear-gradient(90deg, ${SHADES})`, name(low), name(high)]] : [];
  if (isPartial) legend.push(["#8a9099", "", missing]);
  const shade = (value) => SHADES[Math.round((64 * (value - low)) / (high - low || 1))];
  return { legend, color: (state) => (valueOf(state) === null ? "#8a9099" : shade(valueOf(state))) };
}

function fieldColoring({ values, codes, numeric }) {
  if (values.length > CATEGORIES.length) {
    if (numeric) return rampColoring(codes.length, (state) => values[codes[state]]);
    return rampColoring(codes.length, (state) => codes[state], "", (code) => values[code].slice(0, 24));
  }
  // A value that names a color is shown in it.
  const areColors = values.every((value) => /^[a-z]+$/.test(value) && CSS.supports("color", value));
  const colors = areColors ? values : CATEGORIES;
  return {
    legend: values.map((value, code) => [colors[code], "", String(value)]),
    color: (state) => colors[codes[state]],
  };
}
