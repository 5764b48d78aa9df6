// Many buttons put a dialog, a card or another view in their own place. The second half of a double
// click on one of them must not press, drag or focus whatever is there now.

export function start() {
  let first = null; // the button that the last single click pressed, and where

  function onPress(event) {
    const control = event.target.closest?.("button");
    if (event.detail < 2) {
      first = control && { control, x: event.clientX, y: event.clientY };
    } else if (first && isReplaced(first) && nameOf(control) !== nameOf(first.control)) {
      event.preventDefault();
      event.stopPropagation();
    }
  }

  for (const type of ["mousedown", "click"]) addEventListener(type, onPress, { capture: true });
}

/** Two quick taps on neighbouring buttons count as a double click too, and both are meant. */
function isReplaced({ control, x, y }) {
  return !control.contains(document.elementFromPoint(x, y));
}

function nameOf(control) {
  return control && (control.ariaLabel ?? control.textContent);
}
