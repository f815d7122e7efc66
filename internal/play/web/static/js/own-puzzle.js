// The dialog for entering a puzzle. Its text is what the server reads. The board
// shows what the server reads there, and is a way to write that text.

import { ApiError, asApiError, call } from "./api.js";
import { Board } from "./board.js";
import { present, start } from "./dealer.js";
import { byId, field, onClick } from "./dom.js";
import { showLegend } from "./explain.js";
import { plural, sentence } from "./format.js";
import { listen } from "./keys.js";
import { dialog, onSubmit, openDialog } from "./notices.js";
import { Pad } from "./pad.js";
import { CLASSIC, Rules, parseGrid, symbolOf } from "./rules.js";

/** @import { Reading } from "./types.js" */

const TYPING_PAUSE_MS = 200;
const BLANK_KEYS = [".", " ", "-", "x", "_", "*"];

const form = /** @type {HTMLFormElement} */ (byId("own-form"));
const text = field("own-text");

let rules = CLASSIC;
/** The rules that the player chose from the list, as a line of text. They hold for a text that states none. */
let picked = "";
/** @type {number[] | undefined} The givens, and then any keys too many. Undefined while the text holds no grid. */
let digits = rules.blank;
/** @type {Partial<Reading>} */
let reading = {};
/** Where the next key goes, which may be past the last cell. */
let cursor = 0;
/** Whether typing, and not a click or an arrow, brought the cursor there. */
let typing = false;
let previewing = Promise.resolve();

const board = new Board(byId("own-board"), () => {
  [cursor, typing] = [board.selected, false];
  show();
});
const pad = new Pad(byId("own-pad"), (digit) => put(digit));

function surplus() {
  const count = (digits?.length ?? 0) - rules.cells.length;
  const advice = "Press Backspace, or select the cell that is too many and choose Close gap.";
  return count > 0 ? `That is ${plural(count, "key")} more than the grid holds. ${advice}` : "";
}

function show() {
  const { problem, position, unsettled = [], suspects = [] } = reading;
  const givens = digits ?? rules.blank;
  const marked = (/** @type {number[]} */ cells, /** @type {string} */ role) => cells.map((cell) => ({ cell, role }));
  const drawing = { cells: [...marked(unsettled, "unsettled"), ...marked(suspects, "suspect")] };
  const played = position ? parseGrid(position.board) : givens;
  board.show({ rules, digits: played, givens, notes: position?.notes ?? rules.blank, drawing });
  pad.show({ rules });
  showLegend(byId("own-legend"), drawing);
  byId("own-error").textContent = surplus() || (problem ? sentence(problem) : "");
  byId("own-note").hidden = !position;
}

/**
 * @param {number[] | undefined} grid
 * @param {Partial<Reading>} read
 */
function setGrid(grid, read = {}) {
  [digits, reading] = [grid, read];
  show();
}

/** @param {Rules} next */
function setRules(next) {
  if (next.side !== rules.side) [cursor, board.selected] = [0, 0];
  if (next.line !== rules.line) rules = next;
  field("own-kind").value = rules.line;
  if (field("own-kind").value !== rules.line) field("own-kind").value = "pasted";
}

const entered = () => (text.value.trim() ? text.value : picked);

/** @param {string} line One of the list's. */
const sideOf = (line) => Number(/\d+/.exec(line)?.[0] ?? CLASSIC.side);

/** Shows what the server reads in the text, unless the text changes meanwhile. */
async function preview(delay = 0) {
  const asked = entered();
  await new Promise((resolve) => setTimeout(resolve, delay));
  if (asked !== entered()) return;
  try {
    /** @type {Reading} */
    const read = await call("POST", "preview", { puzzle: asked });
    if (asked !== entered()) return;
    if (picked && !read.rules.line && read.rules.side === sideOf(picked)) {
      text.value = CLASSIC.lineWith(parseGrid(read.givens), picked);
      await preview();
      return;
    }
    setRules(new Rules(read.rules));
    // A board that waits to be typed on has nothing wrong with it.
    setGrid(parseGrid(read.givens), read.clues || rules.cages.length ? read : {});
  } catch (problem) {
    if (asked === entered()) setGrid(digits, { problem: asApiError(problem).message });
  }
}

/** @param {number} delay */
function textChanged(delay) {
  const blank = !entered();
  if (blank) setRules(CLASSIC);
  setGrid(blank ? rules.blank : undefined);
  if (!blank) previewing = preview(delay);
}

/** @param {number[]} grid */
function textOf(grid, line = rules.line) {
  if (line) return rules.lineWith(grid, line);
  return rules.rows.map((row) => row.map((cell) => symbolOf(grid[cell])).join("")).join("\n");
}

/** @param {(grid: number[]) => void} change It may move the cursor too. */
async function edit(change) {
  if (!digits) await previewing;
  if (!digits) {
    setGrid(undefined, { problem: "the text is not read as a grid: mend it or clear it, to type on the board" });
    return;
  }
  const grid = [...digits];
  change(grid);
  text.value = textOf(grid);
  board.selected = Math.min(cursor, rules.cells.length - 1);
  setGrid(grid);
  if (document.activeElement !== text) board.focus();
}

/** Sets a cell and moves on, as one reads. */
const put = (/** @type {number} */ digit) => edit((grid) => {
  grid[cursor++] = digit;
  typing = true;
});

/** Erases what was typed last; after a click, that cell, or if it is blank the one before. */
const backspace = () => edit((grid) => {
  if (typing || !grid[cursor]) cursor = Math.max(cursor - 1, 0);
  if (cursor < rules.cells.length) grid[cursor] = 0;
  else grid.splice(cursor, 1);
});

/** Takes out the selected cell, and moves all later ones back. */
const closeGap = () => edit((grid) => {
  [cursor, typing] = [board.selected, false];
  grid.splice(cursor, 1);
  if (grid.length < rules.cells.length) grid.push(0);
});

/** Puts in a blank at the selected cell, and moves all later ones on. */
const openGap = () => edit((grid) => {
  [cursor, typing] = [board.selected, false];
  grid.splice(cursor, 0, 0);
  if (!grid.at(-1)) grid.pop();
});

function startOver() {
  text.value = "";
  textChanged(0);
  board.select(0);
}

/** The clues stay, unless the size changes. */
async function pickKind() {
  picked = field("own-kind").value;
  await previewing;
  if (digits) text.value = digits.some(Boolean) && sideOf(picked) === rules.side ? textOf(digits, picked) : "";
  textChanged(0);
  board.focus();
}

text.addEventListener("input", () => textChanged(TYPING_PAUSE_MS));
form.addEventListener("reset", () => {
  picked = "";
  setRules(CLASSIC);
  setGrid(rules.blank);
});
addEventListener("logout", () => form.reset());
field("own-kind").addEventListener("change", pickKind);
onClick("own-blank", () => put(0));
onClick("own-close-gap", closeGap);
onClick("own-open-gap", openGap);
onClick("own-start-over", startOver);
onClick("own", () => {
  openDialog("own-dialog");
  board.select(0);
});
listen(form, board, (digit) => put(digit), {
  ...Object.fromEntries(BLANK_KEYS.map((key) => [key, () => put(0)])),
  backspace,
  delete: () => edit((grid) => (grid[board.selected] = 0)),
  "ctrl+delete": closeGap,
  insert: openGap,
  enter: () => byId("own-submit").click(),
});
// A paste on the board goes into the text.
byId("own-dialog").addEventListener("paste", (event) => {
  if (event.target === text || !event.clipboardData) return;
  text.value = event.clipboardData.getData("text");
  textChanged(0);
});

onSubmit("own-form", async () => {
  await previewing;
  if (surplus()) throw new ApiError(400, surplus());
  try {
    await start({ puzzle: text.value, resume: true });
  } catch (problem) {
    if (asApiError(problem).status === 400) await preview();
    throw problem;
  }
  dialog("own-dialog").close();
  present();
});
