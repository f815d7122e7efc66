// The second tap of a double tap must not land on a control that the first one
// has brought under the finger, or has given another meaning.

const DOUBLE_TAP_MS = 500;
const FINGER_PX = 20;
const CONTROLS = "button, a, select, summary, .cell";

/** @type {{control: Element, label: string | null, x: number, y: number, at: number} | undefined} */
let first;
let ignoring = false;

/** @param {MouseEvent} event */
const controlOf = ({ target }) => (target instanceof Element ? target.closest(CONTROLS) : null);

/** @param {MouseEvent} event */
function strays(event) {
  if (!first || event.timeStamp - first.at > DOUBLE_TAP_MS) return false;
  if (Math.hypot(event.clientX - first.x, event.clientY - first.y) > FINGER_PX) return false;
  if (first.control.matches("button") && first.control.textContent !== first.label) return true;
  // A tap on the neighbour of a control that is still in its place is meant.
  const stayed = first.control.contains(document.elementFromPoint(first.x, first.y));
  return !stayed && controlOf(event) !== first.control;
}

for (const type of /** @type {const} */ (["pointerdown", "mousedown", "click"])) {
  addEventListener(type, (event) => {
    if (type === "pointerdown") ignoring = strays(event);
    // A click with no detail comes from the keyboard.
    if (type === "click" && !event.detail) return;
    const control = controlOf(event);
    if (ignoring) {
      event.preventDefault();
      event.stopPropagation();
    } else if (type === "click") {
      const { clientX: x, clientY: y, timeStamp: at } = event;
      first = control ? { control, label: control.textContent, x, y, at } : undefined;
    }
  }, { capture: true });
}
