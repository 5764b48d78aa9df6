// What part of the tree is in view. A tree is far wider than it is deep, so zooming stretches it
// sideways only, and every row stays in sight.

const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

export class Camera {
  width = 1;
  height = 1;
  fullHeight = 1;
  mostZoom = 1;
  zoom = 1;
  start = 0; // the view's left edge, as a share of the full width
  top = 0; // pixels, in a tree too deep to fit

  get fullWidth() {
    return this.width * this.zoom;
  }

  get left() {
    return this.start * this.fullWidth;
  }

  get pose() {
    return { zoom: this.zoom, start: this.start, top: this.top };
  }

  /** Take a pose, or the nearest one that shows nothing beyond the tree. */
  set({ zoom = this.zoom, start = this.start, top = this.top } = {}) {
    this.zoom = clamp(zoom, 1, this.mostZoom);
    this.start = clamp(start, 0, 1 - 1 / this.zoom);
    this.top = clamp(top, 0, Math.max(0, this.fullHeight - this.height));
  }

  panned(across, down) {
    return { ...this.pose, start: this.start + across / this.fullWidth, top: this.top + down };
  }

  /** The pose after zooming about the point `x` pixels from the left. */
  zoomed(factor, x = this.width / 2) {
    const zoom = clamp(this.zoom * factor, 1, this.mostZoom);
    const start = this.start + (x / this.width) * (1 / this.zoom - 1 / zoom);
    return { ...this.pose, zoom, start };
  }

  /** The pose that shows an extent of a row at this zoom: the present one, if it will do. */
  showing([left, right], [rowTop, rowBottom], wanted = this.zoom) {
    const zoom = clamp(wanted, 1, this.mostZoom);
    const [from, to] = [this.start, this.start + 1 / zoom];
    const inView = (left >= from && right <= to) || (left <= from && right >= to);
    const start = inView && zoom === this.zoom ? from : (left + right - 1 / zoom) / 2;
    const top = clamp(this.top, rowBottom - this.height, rowTop);
    return { zoom, start: clamp(start, 0, 1 - 1 / zoom), top };
  }
}

/** The pose part of the way between two. The view's edges move evenly, so nothing swings. */
export function between(from, to, share) {
  const mix = (one, other) => one + (other - one) * share;
  return {
    zoom: 1 / mix(1 / from.zoom, 1 / to.zoom),
    start: mix(from.start, to.start),
    top: mix(from.top, to.top),
  };
}
