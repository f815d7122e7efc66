// The dialog for entering a puzzle. Its text is what the server reads; the board
// is a way to write that text, and a preview of its plainer forms.

import { Board } from "./board.js";
import { byId, field, onClick } from "./dom.js";
import { listen } from "./keys.js";
import { openDialog } from "./notices.js";
import { Pad } from "./pad.js";
import { CELLS, HOUSES, parseGrid } from "./rules.js";

const text = field("own-text");
const board = new Board(byId("own-board"), show);
new Pad(byId("own-pad"), (digit) => put(digit)).show({});

function digitsTyped() {
  const cells = text.value.replace(/[^\d._*]/g, "");
  return parseGrid((cells.length > 81 ? "" : cells).padEnd(81, "."));
}

function show() {
  const digits = digitsTyped();
  board.show({ digits, givens: digits, notes: CELLS.map(() => 0) });
}

/**
 * Sets the selected cell and moves on, as one reads.
 * @param {number} digit
 */
function put(digit, advance = 1) {
  const digits = digitsTyped();
  digits[board.selected] = digit;
  text.value = HOUSES.slice(9, 18).map((row) => row.map((cell) => digits[cell] || ".").join("")).join("\n");
  board.select(Math.min(board.selected + advance, 80), byId("own-board").contains(document.activeElement));
}

/** Erases the selected cell, or if that is blank the one before. */
function backspace() {
  if (!digitsTyped()[board.selected]) board.select(Math.max(board.selected - 1, 0));
  put(0, 0);
}

text.addEventListener("input", show);
onClick("own-blank", () => put(0));
onClick("own", () => {
  openDialog("own-dialog");
  board.select(0);
});
listen(byId("own-form"), board, (digit) => put(digit), {
  ".": () => put(0),
  backspace,
  delete: () => put(0, 0),
  enter: () => byId("own-submit").click(),
});
// A paste on the board goes into the text.
byId("own-dialog").addEventListener("paste", (event) => {
  if (event.target === text || !event.clipboardData) return;
  text.value = event.clipboardData.getData("text");
  show();
});
