// Practice: the list of techniques, and exercises in one of them.

import { asApiError, call } from "./api.js";
import { Board } from "./board.js";
import { ripple } from "./celebrate.js";
import { callAsPlayer } from "./dealer.js";
import { byId, fill, html, onClick } from "./dom.js";
import { showLegend, showProse } from "./explain.js";
import { BANDS, capital, plural } from "./format.js";
import { listen } from "./keys.js";
import { announce, say } from "./notices.js";
import { Pad } from "./pad.js";
import { CELLS, bit, parseGrid } from "./rules.js";

/** @import { Candidate, Exercise, Technique, Verdict } from "./types.js" */

let technique = "";
/** @type {Exercise | undefined} */
let exercise;
/** @type {Candidate[]} */
let picks = [];
/** @type {Verdict | undefined} Set once the exercise is over. */
let ending;

const board = new Board(byId("exercise-board"), show);
const pad = new Pad(byId("exercise-pad"), pick);

/** @type {(text: string, tone?: "" | "good" | "bad") => void} */
const tell = (text, tone) => say(text, tone, "exercise-status");

function show() {
  if (!exercise) return;
  const digits = parseGrid(exercise.board);
  if (exercise.places && (!ending || ending.right)) for (const { cell, digit } of picks) digits[cell] = digit;
  board.show({
    // The position's digits cannot be changed, so they all look like givens.
    givens: parseGrid(exercise.board),
    digits,
    notes: exercise.candidates.map((set) => (exercise?.pencil ? set : 0)),
    trueNotes: true,
    drawing: ending?.drawing ?? { candidates: exercise.places ? [] : picks.map((candidate) => ({ ...candidate, role: "eliminate" })) },
    calm: Boolean(ending),
  });
  const noted = picks.filter(({ cell }) => cell === board.selected).reduce((set, { digit }) => set | bit(digit), 0);
  pad.show({ noting: !exercise.places, noted });
  byId("exercise-pad").hidden = byId("exercise-check").hidden = byId("exercise-show").hidden = Boolean(ending);
  byId("exercise-next").classList.toggle("primary", Boolean(ending));
  byId("exercise-card").classList.toggle("right", Boolean(ending?.right));
}

/**
 * @param {string} heading
 * @param {string} text
 */
function explain(heading, text) {
  byId("exercise-heading").textContent = heading;
  showProse(byId("exercise-text"), text);
  showLegend(byId("exercise-legend"), ending?.drawing);
  announce(`${heading}. ${text}`);
  show();
}

/** @param {number} digit 0 takes back the cell's picks. */
function pick(digit) {
  if (!exercise || ending) return;
  const cell = board.selected;
  const others = picks.filter((other) => other.cell !== cell || (digit && other.digit !== digit));
  tell("");
  if (!digit || others.length < picks.length) picks = others;
  else if (exercise.board[cell] !== ".") tell("That cell is already filled.");
  else if (!exercise.places && !(exercise.candidates[cell] & bit(digit))) tell(`${digit} is not a candidate of that cell.`);
  else picks = [...(exercise.places ? [] : picks), { cell, digit }];
  show();
}

/** @param {"answer" | "show"} route */
async function submit(route) {
  const current = exercise;
  if (!current || ending) return;
  if (route === "answer" && !picks.length) {
    tell(`First select a cell, and the digit to ${current.places ? "place" : "remove"}.`);
    return;
  }
  try {
    /** @type {Verdict} */
    const verdict = await call("POST", `practice/${current.id}/${route}`, current.places ? { placement: picks[0] } : { eliminations: picks });
    if (current !== exercise) return;
    if (route === "answer" && !verdict.right) {
      tell("Not quite. Try again, or ask to be shown.", "bad");
      explain("Not quite", `${verdict.text}\n${current.task}`);
      return;
    }
    ending = verdict;
    tell("");
    explain(verdict.right ? "Right!" : "The answer", verdict.text);
    if (verdict.right) ripple(board, CELLS, board.selected, "#35b77966");
    byId("exercise-next").focus({ preventScroll: true });
  } catch (problem) {
    tell(asApiError(problem).message, "bad");
  }
}

async function nextExercise() {
  const asked = technique;
  /** @type {Exercise} */
  const next = await callAsPlayer("practice", { technique });
  if (asked !== technique) return;
  [exercise, picks, ending] = [next, [], undefined];
  byId("catalogue").hidden = true;
  byId("exercise").hidden = false;
  byId("exercise-title").textContent = capital(next.name);
  byId("exercise-lesson").textContent = next.lesson;
  tell(`Select a cell, then the digit to ${next.places ? "place" : "remove"}.`);
  explain("Your turn", next.task);
  board.select(next.board.indexOf("."));
}

/** @param {Technique} entry */
function tile({ id, name, puzzles, hints, practised }) {
  const record = [hints && plural(hints, "hint"), practised && `${practised} right`].filter(Boolean).join(" · ");
  const parts = [html("b", {}, capital(name)), html("small", {}, puzzles ? record || plural(puzzles, "puzzle") : "No puzzles yet")];
  return html("li", {}, puzzles ? html("a", { class: "technique", href: `#practice?technique=${id}` }, ...parts) : html("span", { class: "technique" }, ...parts));
}

/**
 * @param {string} heading
 * @param {Technique[]} techniques
 */
const group = (heading, techniques, kind = "") => techniques.length > 0 &&
  html("section", { class: kind }, html("h3", {}, heading), html("ul", { class: "techniques" }, ...techniques.map(tile)));

async function showCatalogue(problem = "") {
  byId("exercise").hidden = true;
  byId("catalogue").hidden = false;
  /** @type {{techniques: Technique[]}} */
  const { techniques } = await call("GET", "techniques");
  fill(byId("catalogue"),
    html("h2", {}, "Practice"),
    html("p", { class: "muted" }, "Pick a technique, and find it in a real position where it is the next step."),
    problem !== "" && html("p", { class: "error", role: "alert" }, problem),
    group("Suggested: you have needed hints for these", techniques.filter((t) => t.suggested).sort((a, b) => b.hints - a.hints), "suggested"),
    ...BANDS.map((band) => group(capital(band), techniques.filter((t) => t.band === band))));
}

/** @param {URLSearchParams} link */
export async function showPractice(link) {
  technique = link.get("technique") ?? "";
  await (technique ? nextExercise().catch((problem) => showCatalogue(asApiError(problem).message)) : showCatalogue());
}

onClick("exercise-check", () => submit("answer"));
onClick("exercise-show", () => submit("show"));
onClick("exercise-next", () => nextExercise().catch((problem) => tell(asApiError(problem).message, "bad")));
listen(byId("exercise"), board, pick, { enter: () => submit("answer") });
