// What the buttons and keys of a game do.

import { asApiError } from "./api.js";
import { ripple } from "./celebrate.js";
import { byId, onClick } from "./dom.js";
import { list, plural } from "./format.js";
import { listen } from "./keys.js";
import { onSubmit, openDialog, say } from "./notices.js";
import { CELLS, HOUSES, applyEdits, bit, clashes, digitsIn, fillNotes, fitting, housesOf, place } from "./rules.js";
import { forBrowser } from "./storage.js";
import { Table } from "./table.js";

/** @import { Session } from "./session.js" */
/** @import { Hint } from "./types.js" */

export const table = new Table((digit, shifted) => enter(digit, shifted));
const { board } = table;

/**
 * Makes an action that does nothing unless a game is in play.
 * @template {unknown[]} A
 * @param {(session: Session, ...rest: A) => unknown} action
 * @returns {(...rest: A) => unknown}
 */
const inPlay = (action) => (...rest) => table.live && action(table.live, ...rest);

/**
 * @param {Session} session
 * @param {string} kind
 * @param {number} digit
 */
function putDigit(session, kind, digit) {
  const cell = board.selected;
  session.move(kind, (position) => place(position, cell, digit, table.autoFill));
  const { digits } = session.position();
  const whole = housesOf(cell).map((house) => HOUSES[house]).filter((cells) => cells.every((c) => digits[c] && !clashes(digits, c)));
  ripple(board, whole.flat(), cell);
}

const enter = inPlay((session, /** @type {number} */ digit, /** @type {boolean} */ shifted) => {
  const cell = board.selected;
  const held = session.position().digits[cell];
  table.asking = false;
  say("");
  if (session.givens[cell]) {
    say("That digit is a given, and stays.");
  } else if (!digit || !(table.noting || shifted)) {
    if (!digit || digit !== held) putDigit(session, "digit", digit);
  } else if (held) {
    say("Erase the digit to write pencil marks here.");
  } else {
    // The hint's background candidates would hide what the player writes.
    const drawing = table.hint?.drawing;
    if (drawing) drawing.candidates = drawing.candidates?.filter(({ role }) => role !== "note");
    session.move("note", ({ notes }) => (notes[cell] ^= bit(digit)));
  }
});

/** @param {"undo" | "redo"} kind */
const stepper = (kind) => inPlay((session) => {
  const { digits } = session.position();
  const edits = session.step(kind);
  say(edits.length ? "" : `There is nothing to ${kind}.`);
  const moved = edits.length === 1 ? edits : edits.filter(({ cell, digit }) => digit !== digits[cell]);
  if (moved.length === 1) board.select(moved[0].cell, byId("board").contains(document.activeElement));
});

const toggleNotes = inPlay(() => {
  table.noting = !table.noting;
  say(table.noting ? "Notes are on: digits go in as pencil marks." : "Notes are off.");
  table.show();
});

const toggleAutoFill = inPlay((session) => {
  table.autoFill = !table.autoFill;
  forBrowser.set("autoFill", table.autoFill);
  session.move("fill", table.autoFill ? fillNotes : ({ notes }) => notes.fill(0));
  say(table.autoFill ? "Pencil marks are filled in, and kept up to date." : "Pencil marks are cleared. Undo brings them back.");
  table.show();
});

const askWhatFits = inPlay((session) => {
  if (session.givens[board.selected]) {
    say("Select a cell that is not a given, then ask what fits.");
    return;
  }
  const digits = digitsIn(fitting(session.position().digits, board.selected));
  if (digits.length > 1) say(`${list(digits)} still fit here.`);
  else if (digits.length) say(`Only ${digits[0]} still fits here.`);
  else say("No digit fits here, so there is a mistake nearby.", "bad");
  table.asking = true;
  table.show();
});

const clear = inPlay((session) => {
  session.move("clear", (position) => {
    position.digits = [...session.givens];
    position.notes.fill(0);
    if (table.autoFill) fillNotes(position);
  });
  say("Back to the givens. Undo brings your work back.");
});

let waiting = false;

/**
 * Asks the server, one question at a time. The answer is dropped if the board
 * is no longer the one that it speaks of.
 * @param {Session} session
 * @param {"hint" | "check"} question
 * @param {(reply: any) => void} use
 */
async function ask(session, question, use) {
  if (waiting) return;
  waiting = true;
  const slow = setTimeout(() => say("Thinking…"), 400);
  try {
    const reply = await session.ask(question);
    say("");
    if (session === table.live && reply.game.board.replaceAll(".", "0") === session.position().digits.join("")) use(reply);
  } catch (problem) {
    say(asApiError(problem).message, "bad");
  } finally {
    clearTimeout(slow);
    waiting = false;
  }
}

const check = inPlay((session) => ask(session, "check", (/** @type {{wrong: number[]}} */ { wrong }) => {
  const { digits } = session.position();
  table.wrong = new Map(wrong.map((cell) => [cell, digits[cell]]));
  if (wrong.length) say(`${plural(wrong.length, "mistake")} marked on the board.`, "bad");
  else say(`No mistakes so far, and ${plural(CELLS.filter((cell) => !digits[cell]).length, "cell")} to go.`, "good");
  table.show();
}));

const nextHint = inPlay((session) => ask(session, "hint", (/** @type {Hint} */ hint) => {
  table.setHint(hint);
  if (hint.placement) board.select(hint.placement.cell, byId("board").contains(document.activeElement));
}));

/** Goes on to the hint's next level, or from the last one makes its move. */
const followHint = inPlay((session) => {
  const { hint } = table;
  if (!hint) return;
  if (hint.level < hint.levels) {
    nextHint();
    return;
  }
  const { rewind, placement, eliminations } = hint;
  table.setHint(undefined);
  if (rewind) {
    session.move("rewind", (position) => applyEdits(position, rewind));
    say("Rewound to before the mistake.");
  } else if (placement) {
    board.select(placement.cell, false);
    putDigit(session, "hint", placement.digit);
  } else if (eliminations) {
    session.move("hint", ({ digits, notes }) => {
      // A cell with no marks gets the digits that fit, so that the removal shows.
      for (const { cell } of eliminations) notes[cell] ||= fitting(digits, cell);
      for (const { cell, digit } of eliminations) notes[cell] &= ~bit(digit);
    });
    say("Removed. The next hint goes on from here.");
  }
});

function togglePause() {
  const { session } = table;
  if (!session || session.game.completed) return;
  const pausing = session.clock !== "paused";
  session.setClock(pausing ? "paused" : "running");
  say(pausing ? "Paused. The leaderboard's clock runs on." : "");
  if (pausing && session.game.unranked) say("Paused.");
  table.setHint(undefined);
  if (pausing) byId("resume").focus();
  else board.focus();
}

const [undo, redo] = [stepper("undo"), stepper("redo")];
const closeHint = () => table.setHint(undefined);

const buttons = {
  undo, redo, check, clear,
  erase: () => enter(0, false),
  notes: toggleNotes,
  auto: toggleAutoFill,
  fits: askWhatFits,
  hint: nextHint,
  "hint-next": followHint,
  "hint-close": closeHint,
  pause: togglePause,
  resume: togglePause,
  solve: inPlay(() => openDialog("solve-dialog")),
};
for (const [id, action] of Object.entries(buttons)) onClick(id, action);

listen(byId("view-play"), board, enter, {
  u: undo, "ctrl+z": undo,
  r: redo, "ctrl+y": redo, "ctrl+shift+z": redo,
  n: toggleNotes, a: toggleAutoFill, f: askWhatFits, c: check, p: togglePause,
  h: nextHint, enter: followHint, escape: closeHint,
});

onSubmit("solve-form", async () => table.live?.ask("solve"));
