// Dragging, pinching, the wheel and taps, for mouse, pen and touch alike.

const SLACK = 5; // pixels that a tap may wander
const WHEEL_LINE = 16;

/** Calls pan(across, down), zoom(factor, x), tap(x, y) and doubleTap(x, y), in pixels. */
export function watchGestures(element, { pan, zoom, tap, doubleTap }) {
  const pointers = new Map();
  let dragging = false;

  const pointOf = (event) => {
    const { left, top } = element.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  };
  const release = (event) => {
    pointers.delete(event.pointerId);
    element.classList.toggle("dragging", dragging && pointers.size > 0);
  };

  element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    element.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, pointOf(event));
    dragging = pointers.size > 1;
  });
  element.addEventListener("pointermove", (event) => {
    const from = pointers.get(event.pointerId);
    if (!from) return;
    const to = pointOf(event);
    dragging ||= distance(from, to) > SLACK;
    if (!dragging) return;
    element.classList.add("dragging");
    pointers.set(event.pointerId, to);
    const other = [...pointers.values()].find((point) => point !== to);
    pan((from[0] - to[0]) / pointers.size, (from[1] - to[1]) / pointers.size);
    if (other) zoom(distance(to, other) / distance(from, other), (to[0] + other[0]) / 2);
  });
  element.addEventListener("pointerup", release);
  element.addEventListener("pointercancel", release);
  element.addEventListener("click", (event) => dragging || tap(...pointOf(event)));
  element.addEventListener("dblclick", (event) => doubleTap(...pointOf(event)));
  // A click leaves the tree unfocused, so that the arrow keys still step through the search.
  element.addEventListener("mousedown", (event) => {
    event.preventDefault();
    document.activeElement.blur();
  });

  const onWheel = (event) => {
    const unit = event.deltaMode ? WHEEL_LINE : 1;
    const [across, down] = [event.deltaX * unit, event.deltaY * unit];
    const sideways = event.shiftKey || Math.abs(across) > Math.abs(down);
    const rate = event.ctrlKey ? 100 : 400; // a touchpad's pinch comes as small turns with Ctrl
    if (sideways) pan(across || down, 0);
    // With nothing left to zoom out of, the wheel is the page's.
    else if (!zoom(Math.exp(-down / rate), pointOf(event)[0]) && !event.ctrlKey) return;
    event.preventDefault();
  };
  element.addEventListener("wheel", onWheel, { passive: false });
}

function distance([x, y], [otherX, otherY]) {
  return Math.max(1, Math.hypot(x - otherX, y - otherY));
}
