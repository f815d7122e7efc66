// What the buttons and keys of a game do.

import { asApiError } from "./api.js";
import { ripple } from "./celebrate.js";
import { byId, onClick } from "./dom.js";
import { list, plural } from "./format.js";
import { listen } from "./keys.js";
import { onSubmit, openDialog, say, showRules } from "./notices.js";
import { isStruck, positionOf, strike, toggleMark, wipeMarks, writeMark } from "./position.js";
import { symbolsIn } from "./rules.js";
import { Table, stateOf } from "./table.js";
import { isSecondKey } from "./taps.js";

/** @import { Session } from "./session.js" */
/** @import { Candidate, Hint } from "./types.js" */

export const table = new Table((digit, shifted) => enter(digit, shifted));
const { board, card } = table;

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
 * @param {Candidate} placement
 */
function putDigit(session, kind, { cell, digit }) {
  session.move(kind, ({ squares }) => (squares[cell].digit = digit));
  const [{ rules }, digits] = [session, session.digits()];
  const groups = [...rules.housesOf(cell), ...rules.cagesOf(cell)].map(({ cells }) => cells);
  const sound = (/** @type {number} */ other) => digits[other] && !rules.clashes(digits, other);
  ripple(board, groups.filter((cells) => cells.every(sound)).flat(), cell);
}

/**
 * @param {Session} session
 * @param {Candidate} mark
 */
function note(session, mark) {
  // A hint shows the marks that it removes, whether or not the player wrote them.
  const hinted = card.hint?.eliminations?.some(({ cell, digit }) => cell === mark.cell && digit === mark.digit);
  session.move("note", (position) => {
    if (hinted && !isStruck(position, mark)) strike(position, mark);
    else toggleMark(position, mark);
  });
}

/**
 * @param {Session} session
 * @param {number} cell
 */
const eraseMarks = (session, cell) => session.move("note", ({ squares, autoFill }) => {
  if (autoFill && !squares[cell].marks) say("These marks are Auto-fill's. Turn it off to hide them.");
  wipeMarks(squares[cell]);
});

const enter = inPlay((session, /** @type {number} */ digit, /** @type {boolean} */ shifted) => {
  const cell = board.selected;
  const held = session.digits()[cell];
  table.asking = false;
  board.reveal();
  say("");
  if (session.givens[cell]) say("That digit is a given, and stays.");
  else if (!digit && !held) eraseMarks(session, cell);
  else if (!digit || !(table.noting || shifted)) putDigit(session, "digit", { cell, digit });
  else if (held) say("Erase the digit to write pencil marks here.");
  else note(session, { cell, digit });
});

/** @param {"undo" | "redo"} kind */
const stepper = (kind) => inPlay((session) => {
  say(session.history.can(kind) ? "" : `There is nothing to ${kind}.`);
  const changes = session.step(kind)?.changes;
  if (changes?.length === 1) board.follow(changes[0].cell);
});

const toggleNotes = inPlay(() => {
  table.noting = !table.noting;
  say(table.noting ? "Notes are on: digits go in as pencil marks." : "Notes are off.");
  table.show();
});

const toggleAutoFill = inPlay((session) => session.move("fill", (position) => {
  position.autoFill = !position.autoFill;
  const further = session.rules.cages.some(({ sum }) => sum) ? "but the sums are left to you" : "and kept up to date";
  say(position.autoFill ? `Pencil marks are filled in, ${further}.` : "Auto-fill is off. Your work stays.");
}));

const askWhatFits = inPlay((session) => {
  table.asking = true;
  if (session.givens[board.selected]) {
    table.sayWhileTrue("Select a cell that is not a given, then ask what fits.");
    return;
  }
  const [{ rules }, digits] = [session, session.digits()];
  const set = rules.fittingSums(digits, board.selected);
  const fits = symbolsIn(set);
  const where = set === rules.fitting(digits, board.selected) ? "here" : "here, given the cage's sum";
  if (fits.length > 1) table.sayWhileTrue(`${list(fits)} still fit ${where}.`);
  else if (fits.length) table.sayWhileTrue(`Only ${fits[0]} still fits ${where}.`);
  else table.sayWhileTrue(`No digit fits ${where}, so there is a mistake nearby.`, "bad");
});

const clear = inPlay((session) => {
  session.move("clear", (position) => {
    position.squares = session.givens.map((digit) => ({ digit, marks: 0, struck: 0, pinned: 0 }));
  });
  say("Back to the givens. Undo brings your work back.");
});

let waiting = false;

/**
 * Asks the server, one question at a time. The answer is dropped if the board
 * is no longer the one that it speaks of.
 * @param {Session} session
 * @param {"hint" | "check"} question
 * @param {object} body
 * @param {(reply: any) => void} use
 */
async function ask(session, question, body, use) {
  if (waiting) return;
  waiting = true;
  try {
    const reply = await session.ask(question, body);
    say("");
    const [asked, now] = [positionOf(session.rules, reply.game), session.position()].map(({ squares }) =>
      String(squares.map(stateOf)));
    if (session === table.live && asked === now) use(reply);
  } catch (problem) {
    say(asApiError(problem).message, "bad");
  } finally {
    waiting = false;
  }
}

/**
 * @param {Session} session
 * @param {{wrong: number[], lost: number[]}} mistakes
 */
function showMistakes(session, { wrong, lost }) {
  const { squares } = session.position();
  table.wrong = new Map([...wrong, ...lost].map((cell) => [cell, stateOf(squares[cell])]));
  if (table.wrong.size) {
    const names = lost.map((cell) => session.rules.nameOf(cell));
    const marks = lost.length ? ` You removed the true pencil mark from ${list(names)}.` : "";
    table.sayWhileTrue(`${plural(table.wrong.size, "mistake")} marked on the board.${marks}`, "bad");
  } else {
    const empty = squares.filter(({ digit }) => !digit);
    table.sayWhileTrue(`No mistakes so far, and ${plural(empty.length, "cell")} to go.`, "good");
  }
}

const check = inPlay((session) => ask(session, "check", {}, (reply) => showMistakes(session, reply)));

const showLevel = inPlay((session, /** @type {number} */ level) =>
  ask(session, "hint", { level }, (/** @type {Hint} */ hint) => {
    table.setHint(hint);
    if (hint.placement) board.follow(hint.placement.cell);
  }));

/**
 * Makes the move of a hint's last level.
 * @param {Session} session
 * @param {Hint} hint
 */
function carryOut(session, { rewind_to, lost, placement, eliminations }) {
  table.setHint(undefined);
  if (rewind_to) {
    session.move("rewind", (position) => Object.assign(position, positionOf(session.rules, rewind_to)));
    say("Rewound to before the mistake. Undo brings your work back.");
  } else if (lost) {
    session.move("hint", (position) => lost.forEach((mark) => writeMark(position, mark)));
    say("Put back.");
  } else if (placement) {
    board.follow(placement.cell);
    putDigit(session, "hint", placement);
  } else if (eliminations) {
    session.move("hint", (position) => eliminations.forEach((mark) => strike(position, mark)));
    say("Removed. The next hint goes on from here.");
  }
}

/** Goes on to the hint's next level, or from the last one makes its move. */
const followHint = inPlay((session) => {
  const { hint } = card;
  if (hint && hint.level < hint.levels) showLevel(hint.level + 1);
  else if (hint) carryOut(session, hint);
});

/** Hint never places or erases a digit, but it makes a removal, which the next hint rests on. */
function pressHint() {
  if (!card.hint?.eliminations) showLevel((card.hint?.level ?? 0) + 1);
  else if (!isSecondKey()) followHint();
}

function hintBack() {
  if (card.hint && card.hint.level > 1) showLevel(card.hint.level - 1);
}

function togglePause() {
  const { session } = table;
  if (!session || session.over) return;
  const pausing = session.clock !== "paused";
  session.setClock(pausing ? "paused" : "running");
  const paused = session.game.unranked ? "Paused." : "Paused. The leaderboard's clock runs on.";
  say(pausing ? paused : "");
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
  rules: () => showRules(board.rules),
  hint: pressHint,
  "hint-back": hintBack,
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
  n: toggleNotes, p: togglePause, z: () => byId("zoom").click(), h: pressHint, enter: followHint, escape: closeHint,
  // A to G are digits on a large board, so these have a second key.
  a: toggleAutoFill, f: askWhatFits, c: check, b: hintBack,
  m: toggleAutoFill, w: askWhatFits, k: check, j: hintBack,
  ",": () => card.explainer.step(-1), ".": () => card.explainer.step(1),
});

onSubmit("solve-form", async () => table.live?.ask("solve"));
