// Drawing on a canvas.

// The library's colors, which arrive with the data.
export const theme = {};

export const pageColor = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);

export function shadeOf(share) {
  const place = share * (theme.ramp.length - 1);
  const low = Math.min(Math.floor(place), theme.ramp.length - 2);
  const part = (color, k) => parseInt(color.slice(1 + 2 * k, 3 + 2 * k), 16);
  const mix = (k) => part(theme.ramp[low], k) * (low + 1 - place) + part(theme.ramp[low + 1], k) * (place - low);
  return `rgb(${[0, 1, 2].map(mix).map(Math.round)})`;
}

// Size a canvas's pixels to the screen's, which also clears it.
export function freshContext(canvas, width = canvas.clientWidth, height = canvas.clientHeight) {
  canvas.width = Math.max(1, width * devicePixelRatio);
  canvas.height = Math.max(1, height * devicePixelRatio);
  const context = canvas.getContext("2d");
  context.scale(devicePixelRatio, devicePixelRatio);
  return Object.assign(context, { textAlign: "center", textBaseline: "middle", lineJoin: "round" });
}

// The part of a picture that most moves do not change: painted again only when its key does.
export class Backdrop {
  canvas = document.createElement("canvas");

  draw(context, key, paint) {
    const { clientWidth: width, clientHeight: height } = context.canvas;
    const fullKey = JSON.stringify([key, width, height, devicePixelRatio, pageColor("ink")]);
    if (fullKey !== this.key) paint(freshContext(this.canvas, width, height));
    this.key = fullKey;
    context.drawImage(this.canvas, 0, 0, width, height);
  }
}

export function trace(context, points) {
  context.beginPath();
  for (const [x, y] of points) context.lineTo(x, y);
}

export function stroke(context, color, width) {
  Object.assign(context, { strokeStyle: color, lineWidth: width }).stroke();
}

export function disc(context, [x, y], radius, color) {
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  if (color) Object.assign(context, { fillStyle: color }).fill();
}

export function polygon(context, points, color, edge = theme.ink, width = 1) {
  trace(context, points);
  context.closePath();
  Object.assign(context, { fillStyle: color }).fill();
  stroke(context, edge, width);
}

export function star(context, [x, y], radius) {
  const spokes = Array.from({ length: 10 }, (_, k) => [radius * (k % 2 ? 0.45 : 1), (k * Math.PI) / 5]);
  polygon(context, spokes.map(([r, angle]) => [x + r * Math.sin(angle), y - r * Math.cos(angle)]), theme.star);
}

export function write(context, text, [x, y], size, color, maxWidth) {
  if (size < 5) return;
  Object.assign(context, { font: `${size}px system-ui, sans-serif`, fillStyle: color });
  context.fillText(text, x, y, maxWidth);
}
