// Pan and zoom on a canvas, by mouse and by finger. The plain wheel still scrolls the page, and so does
// one finger until the picture is zoomed.

const DRAG_PIXELS = 5;
export const SLIP_PIXELS = 24; // a press that never strays farther, and drags nothing, is a click

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

export class Viewport {
  // `handlers` has redraw and click, and may have grabs, which claims a press, with dragging and drop.
  // If drop answers false, the press was no drag.
  constructor(canvas, handlers, mostZoom) {
    Object.assign(this, { canvas, handlers, mostZoom, pointers: new Map() });
    this.fit();
    canvas.addEventListener("wheel", (event) => this.onWheel(event), { passive: false });
    canvas.addEventListener("touchstart", (event) => this.onTouch(event), { passive: false });
    canvas.onpointerdown = (event) => this.onPress(event);
    canvas.onpointermove = (event) => this.onMove(event);
    canvas.onpointerup = canvas.onpointercancel = (event) => this.onRelease(event);
  }

  fit() {
    [this.zoom, this.pan] = [1, [0, 0]];
  }

  zoomBy(wanted, center) {
    const factor = clamp(this.zoom * wanted, 1, this.mostZoom) / this.zoom;
    this.zoom *= factor;
    this.panBy((axis) => (this.pan[axis] - center[axis]) * (factor - 1));
    this.handlers.redraw();
  }

  // `shift` gives the pixels along each axis. The picture's edge never comes inside the canvas.
  panBy(shift) {
    const size = [this.canvas.clientWidth, this.canvas.clientHeight];
    this.pan = this.pan.map((pan, axis) => clamp(pan + shift(axis), size[axis] * (1 - this.zoom), 0));
  }

  // Pan just enough to bring a pixel well into view.
  follow(pixel) {
    const size = [this.canvas.clientWidth, this.canvas.clientHeight];
    this.panBy((axis) => clamp(pixel[axis], 0.25 * size[axis], 0.75 * size[axis]) - pixel[axis]);
  }

  pixelOf({ clientX, clientY }) {
    const { left, top } = this.canvas.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }

  onWheel(event) {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    this.zoomBy(Math.exp(-clamp(event.deltaY, -100, 100) / 200), this.pixelOf(event));
  }

  onTouch(event) {
    const isOurs = this.zoom > 1 || event.touches.length > 1 || this.handlers.grabs?.(this.pixelOf(event.touches[0]));
    if (isOurs) event.preventDefault();
  }

  onPress(event) {
    if (event.button) return;
    const pixel = this.pixelOf(event);
    this.canvas.setPointerCapture(event.pointerId);
    this.pointers.set(event.pointerId, pixel);
    if (this.press?.isGrab) this.handlers.drop(this.press.from, this.press.from); // a second finger lets it go
    this.press = this.pointers.size === 1 ? { from: pixel, isGrab: this.handlers.grabs?.(pixel), farthest: 0 } : null;
  }

  onMove(event) {
    const [before, now] = [this.pointers.get(event.pointerId), this.pixelOf(event)];
    if (!before) return this.handlers.hover?.(now);
    this.pointers.set(event.pointerId, now);
    if (this.pointers.size === 2) return this.pinch(before, now, event.pointerId);
    const { press } = this;
    if (!press) return;
    press.farthest = Math.max(press.farthest, Math.hypot(now[0] - press.from[0], now[1] - press.from[1]));
    if (press.farthest <= DRAG_PIXELS) return;
    if (press.isGrab) return this.handlers.dragging(press.from, now);
    this.panBy((axis) => now[axis] - before[axis]);
    this.handlers.redraw();
  }

  pinch(before, now, movedId) {
    const [, other] = [...this.pointers].find(([id]) => id !== movedId);
    const apart = (pixel) => Math.max(1, Math.hypot(pixel[0] - other[0], pixel[1] - other[1]));
    this.panBy((axis) => (now[axis] - before[axis]) / 2);
    this.zoomBy(apart(now) / apart(before), now.map((part, axis) => (part + other[axis]) / 2));
  }

  onRelease(event) {
    const { press } = this;
    this.pointers.delete(event.pointerId);
    this.press = null;
    if (!press) return;
    const isCancelled = event.type === "pointercancel";
    const isHeld = press.isGrab && press.farthest > DRAG_PIXELS;
    if (isHeld && this.handlers.drop(press.from, isCancelled ? press.from : this.pixelOf(event)) !== false) return;
    if (press.farthest <= SLIP_PIXELS && !isCancelled) this.handlers.click(press.from, event);
  }
}
