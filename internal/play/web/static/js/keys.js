// The keyboard, for any view with a board.

import { parseGrid } from "./rules.js";

/** @import { Board } from "./board.js" */

/** @type {Record<string, (row: number, column: number) => number[]>} Moves wrap round, so -1 is the last. */
const MOVES = {
  ArrowLeft: (row, column) => [row, column - 1],
  ArrowRight: (row, column) => [row, column + 1],
  ArrowUp: (row, column) => [row - 1, column],
  ArrowDown: (row, column) => [row + 1, column],
  Home: (row) => [row, 0],
  End: (row) => [row, -1],
  PageUp: (_, column) => [0, column],
  PageDown: (_, column) => [-1, column],
};

/**
 * The top row goes by position, since Shift or a French layout changes what it
 * types. The numpad goes by meaning, since without Num Lock it moves.
 * @param {KeyboardEvent} event
 */
function digitOf({ code, key }) {
  const digit = /^Digit(\d)$/.exec(code)?.[1] ?? /^\d$/.exec(key)?.[0];
  if (digit) return Number(digit);
  return key === "Backspace" || key === "Delete" ? 0 : undefined;
}

/**
 * The digit that a letter stands for on a board that goes past 9.
 * @param {string} name
 * @param {number} side
 */
function digitOfLetter(name, side) {
  const [digit] = /^[a-z]$/.test(name) ? parseGrid(name.toUpperCase()) : [];
  return digit > 0 && digit <= side ? digit : undefined;
}

/**
 * Names a key: "h", "escape", "ctrl+shift+z". Command counts as Ctrl.
 * @param {KeyboardEvent} event
 */
function nameOf({ key, code, ctrlKey, metaKey, shiftKey }) {
  // A layout with no Latin letters gets the shortcuts by position.
  const letter = /^[ -~]+$/.test(key) ? key : code.replace("Key", "");
  return (ctrlKey || metaKey ? `ctrl+${shiftKey ? "shift+" : ""}` : "") + letter.toLowerCase();
}

/**
 * Whether a key is not for an area, but for a dialog or a control with the focus.
 * @param {KeyboardEvent} event
 * @param {Element} area
 */
export function isTaken({ target, key, altKey }, area) {
  if (altKey || !(target instanceof Element)) return true;
  if (document.querySelector("dialog[open]") !== area.closest("dialog")) return true;
  if (target.closest(".prose, .cage-line")) return key in MOVES;
  if (target.closest("select")) return ["ArrowUp", "ArrowDown", "Enter", " "].includes(key);
  const presses = key === "Enter" || key === " ";
  return Boolean(target.closest(presses ? "input, textarea, button, a, summary" : "input, textarea"));
}

/**
 * Listens for keys while a board is on the screen. A letter that is a digit there is no shortcut.
 * @param {HTMLElement} area
 * @param {Board} board
 * @param {(digit: number, shifted: boolean) => void} onDigit
 * @param {Record<string, () => unknown>} shortcuts
 */
export function listen(area, board, onDigit, shortcuts) {
  // A clicked button must not keep the focus, or Enter would press it again.
  area.addEventListener("mousedown", (event) => {
    if (!(event.target instanceof Element && event.target.closest(".pad, .tools, .actions, .own-keys"))) return;
    event.preventDefault();
    board.focus();
  });
  document.addEventListener("keydown", (event) => {
    if (area.closest("[hidden]") || isTaken(event, area)) return;
    const { rules, selected } = board;
    const name = nameOf(event);
    const letter = digitOfLetter(name, rules.side);
    const digit = letter ?? digitOf(event);
    const plain = !event.ctrlKey && !event.metaKey;
    if (plain && event.key in MOVES) {
      const [row, column] = MOVES[event.key](rules.rowOf(selected), rules.columnOf(selected));
      board.select(rules.rows.at(row % rules.side)?.at(column % rules.side) ?? selected);
    } else if (!letter && Object.hasOwn(shortcuts, name)) {
      // Holding a key down may undo many moves, but must not spend many hints.
      if (!event.repeat || !plain) shortcuts[name]();
    } else if (plain && digit !== undefined && digit <= rules.side) {
      if (!event.repeat) onDigit(digit, event.shiftKey);
    } else {
      return;
    }
    event.preventDefault();
  });
}
