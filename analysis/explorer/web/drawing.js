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
  stroke(context, theme.ink, 1);
}

function star(context, [x, y], radius) {
  const spokes = Array.from({ length: 10 }, (_, k) => [radius * (k % 2 ? 0.45 : 1), (k * Math.PI) / 5]);
  polygon(context, spokes.map(([r, angle]) => [x + r * Math.sin(angle), y - r * Math.cos(angle)]), theme.star);
}

function write(context, text, [x, y], size, color, maxWidth) {
  if (size < 5) return;
  Object.assign(context, { font: `${size}px system-ui, sans-serif`, fillStyle: color });
  context.fillText(text, x, y, maxWidth);
}

// The library's colors, which arrive with the data.
const theme = {};

function shadeOf(share) {
  const place = share * (theme.ramp.length - 1);
  const low = Math.min(Math.floor(place), theme.ramp.length - 2);
  const part = (color, k) => parseInt(color.slice(1 + 2 * k, 3 + 2 * k), 16);
  const mix = (k) => part(theme.ramp[low], k) * (low + 1 - place) + part(theme.ramp[low + 1], k) * (place - low);
  return `rgb(${[0, 1, 2].map(mix).map(Math.round)})`;
}

// A coloring is `color(state)`, and a legend of [CSS background, text before, text after].
function rampColoring(size, valueOf, missing, name = String) {
  let [low, high, isPartial] = [Infinity, -Infinity, false];
  for (let state = 0; state < size; state++) {
    const value = valueOf(state);
    if (value === null) isPartial = true;
    else [low, high] = [Math.min(low, value), Math.max(high, value)];
  }
  const legend = low <= high ? [[`linear-gradient(90deg, ${theme.ramp})`, name(low), name(high)]] : [];
  if (isPartial) legend.push([theme.faint, "", missing]);
  const shades = Array.from({ length: 65 }, (_, k) => shadeOf(k / 64));
  const shade = (value) => shades[Math.round((64 * (value - low)) / (high - low || 1))];
  return { legend, color: (state) => (valueOf(state) === null ? theme.faint : shade(valueOf(state))) };
}

function fieldColoring({ values, codes, numeric }) {
  if (values.length > theme.palette.length) {
    if (numeric) return rampColoring(codes.length, (state) => values[codes[state]]);
    return rampColoring(codes.length, (state) => codes[state], "", (code) => values[code].slice(0, 24));
  }
  // A value that names a color is shown in it.
  const areColors = values.every((value) => /^[a-z]+$/.test(value) && CSS.supports("color", value));
  const colors = areColors ? values : theme.palette;
  return {
    legend: values.map((value, code) => [colors[code], "", String(value)]),
    color: (state) => colors[codes[state]],
  };
}
