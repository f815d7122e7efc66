// One rule for double taps: a second press that comes too soon to be meant does
// nothing. That is a second tap on the same button, unless it is marked
// data-repeats; a tap on whatever the first has brought under the finger; and a
// second Enter.

const DOUBLE_MS = 400;
const FINGER_PX = 20;
const CONTROLS = "button, a, select, summary, .cell";

/** @type {{control: Element, x: number, y: number, at: number} | undefined} */
let lastTap;
/** @type {{key: string, at: number} | undefined} */
let lastKey;
let ignoring = false;
let doubled = false;

/** Whether the key that is being handled repeats the one just before. */
export const isSecondKey = () => doubled;

/** @param {MouseEvent} event */
const controlOf = ({ target }) => (target instanceof Element ? target.closest(CONTROLS) : null);

/** @param {MouseEvent} event */
function isSecondTap(event) {
  if (!lastTap || event.timeStamp - lastTap.at > DOUBLE_MS) return false;
  const { control, x, y } = lastTap;
  if (Math.hypot(event.clientX - x, event.clientY - y) > FINGER_PX) return false;
  if (controlOf(event) === control) return control.matches("button, summary") && !control.closest("[data-repeats]");
  // A tap on the neighbour of a control that is still in its place is meant.
  return !control.contains(document.elementFromPoint(x, y));
}

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopPropagation();
}

for (const type of /** @type {const} */ (["pointerdown", "mousedown", "click"])) {
  addEventListener(type, (event) => {
    // A click with no detail comes from the keyboard.
    if (type === "click" && !event.detail) return;
    if (type === "pointerdown") [ignoring, doubled, lastKey] = [isSecondTap(event), false, undefined];
    const [control, { clientX: x, clientY: y, timeStamp: at }] = [controlOf(event), event];
    if (ignoring) swallow(event);
    else if (type === "click") lastTap = control ? { control, x, y, at } : undefined;
  }, { capture: true });
}

addEventListener("keydown", (event) => {
  doubled = event.repeat || (event.key === lastKey?.key && event.timeStamp - lastKey.at < DOUBLE_MS);
  const repeats = event.target instanceof Element && event.target.closest("textarea, [data-repeats]");
  if (doubled && event.key === "Enter" && !repeats) swallow(event);
  else [lastKey, lastTap] = [{ key: event.key, at: event.timeStamp }, undefined];
}, { capture: true });
