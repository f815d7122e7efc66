// The dialog for entering a puzzle. Its text is what the server reads. The board
// shows what the server reads there, and is a way to write that text.

import { asApiError, call } from "./api.js";
import { Board } from "./board.js";
import { present, start } from "./dealer.js";
import { byId, field, onClick } from "./dom.js";
import { showLegend } from "./explain.js";
import { sentence } from "./format.js";
import { listen } from "./keys.js";
import { dialog, onSubmit, openDialog } from "./notices.js";
import { Pad } from "./pad.js";
import { BLANK, CELLS, ROWS, parseGrid } from "./rules.js";

/** @import { Drawing, Reading } from "./types.js" */

const TYPING_PAUSE_MS = 200;

const text = field("own-text");
const board = new Board(byId("own-board"), show);
new Pad(byId("own-pad"), (digit) => put(digit)).show({});

/** @type {number[] | undefined} Undefined while the text is not known to hold a grid. */
let digits = BLANK;
/** @type {Drawing} */
let drawing = {};
let previewing = Promise.resolve();

function show() {
  board.show({ digits: digits ?? BLANK, givens: digits ?? BLANK, notes: BLANK, drawing });
}

/**
 * @param {number[] | undefined} grid
 * @param {Partial<Reading>} reading
 */
function setGrid(grid, { problem = "", dropped_marks, unsettled = [], suspects = [] } = {}) {
  digits = grid;
  const marked = (/** @type {number[]} */ cells, /** @type {string} */ role) => cells.map((cell) => ({ cell, role }));
  drawing = { cells: [...marked(unsettled, "unsettled"), ...marked(suspects, "suspect")] };
  byId("own-error").textContent = problem && sentence(problem);
  byId("own-note").hidden = !dropped_marks;
  showLegend(byId("own-legend"), drawing);
  show();
}

/** Shows what the server reads in the text, unless the text changes meanwhile. */
async function preview(delay = 0) {
  const asked = text.value;
  await new Promise((resolve) => setTimeout(resolve, delay));
  if (asked !== text.value) return;
  try {
    /** @type {Reading} */
    const reading = await call("POST", "preview", { puzzle: asked });
    if (asked === text.value) setGrid(parseGrid(reading.puzzle), reading);
  } catch (problem) {
    if (asked === text.value) setGrid(digits, { problem: asApiError(problem).message });
  }
}

function textChanged() {
  const blank = !text.value.trim();
  setGrid(blank ? BLANK : undefined);
  if (!blank) previewing = preview(TYPING_PAUSE_MS);
}

/**
 * Sets the selected cell and moves on, as one reads.
 * @param {number} digit
 */
async function put(digit, advance = 1) {
  const cell = board.selected;
  board.follow(Math.min(cell + advance, CELLS.length - 1));
  if (!digits) await previewing;
  if (!digits) {
    setGrid(undefined, { problem: "the text is not read as a grid: mend it or clear it, to type on the board" });
    return;
  }
  const grid = digits.with(cell, digit);
  text.value = ROWS.map((row) => row.map((other) => grid[other] || ".").join("")).join("\n");
  setGrid(grid);
}

/** Erases the selected cell, or if that is blank the one before. */
function backspace() {
  if (!digits?.[board.selected]) board.select(Math.max(board.selected - 1, 0));
  void put(0, 0);
}

text.addEventListener("input", textChanged);
byId("own-form").addEventListener("reset", () => setGrid(BLANK));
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
  textChanged();
});

onSubmit("own-form", async () => {
  try {
    await start({ puzzle: text.value, resume: true });
  } catch (problem) {
    if (asApiError(problem).status === 400) await preview();
    throw problem;
  }
  dialog("own-dialog").close();
  present();
});
