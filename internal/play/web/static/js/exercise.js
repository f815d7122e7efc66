// One exercise: a position in which to find a technique.

import { asApiError, call } from "./api.js";
import { Board } from "./board.js";
import { showCage } from "./cage-line.js";
import { ripple } from "./celebrate.js";
import { bringIntoView, byId, onClick } from "./dom.js";
import { Explainer } from "./explain.js";
import { capital } from "./format.js";
import { listen } from "./keys.js";
import { callAsPlayer } from "./login.js";
import { announce, say, showRules } from "./notices.js";
import { Pad } from "./pad.js";
import { CLASSIC, Rules, bit, parseGrid, symbolOf } from "./rules.js";

/** @import { Candidate, Exercise, Explanation, Verdict } from "./types.js" */

/** @type {Exercise | undefined} */
let exercise;
let rules = CLASSIC;
/** @type {Candidate[]} */
let picks = [];
/** @type {Verdict | undefined} Set once the exercise is over. */
let ending;

const board = new Board(byId("exercise-board"), show);
const pad = new Pad(byId("exercise-pad"), pick);
const explainer = new Explainer("exercise", show);

/** @type {(text: string, tone?: "" | "good" | "bad") => void} */
const tell = (text, tone) => say(text, tone, "exercise-status");

function show() {
  if (!exercise) return;
  const { places } = exercise;
  // The position's digits cannot be changed, so they all look like givens.
  const givens = parseGrid(exercise.board);
  const digits = [...givens];
  if (places && (!ending || ending.right)) for (const { cell, digit } of picks) digits[cell] = digit;
  const picked = places || ending ? [] : picks.map((candidate) => ({ ...candidate, role: "eliminate" }));
  const { drawing = {} } = explainer;
  board.show({
    rules,
    givens,
    digits,
    notes: exercise.pencil ? exercise.candidates : rules.blank,
    drawing: { ...drawing, candidates: [...(drawing.candidates ?? []), ...picked] },
    calm: Boolean(ending),
  });
  const noted = picks.filter(({ cell }) => cell === board.selected).reduce((set, { digit }) => set | bit(digit), 0);
  pad.show({ rules, noting: !places, noted });
  showCage(byId("exercise-cage"), rules, givens, ending ? undefined : board.selected);
  for (const button of document.querySelectorAll("#exercise-pad button, #exercise-check, #exercise-show")) {
    button.ariaDisabled = String(Boolean(ending));
  }
  byId("exercise-check").classList.toggle("primary", !ending);
  byId("exercise-next").classList.toggle("primary", Boolean(ending));
  byId("exercise-card").classList.toggle("right", Boolean(ending?.right));
  byId("exercise").classList.toggle("over", Boolean(ending));
  byId("exercise").classList.toggle("judged", Boolean(explainer.drawing));
}

/**
 * @param {string} heading
 * @param {Explanation} explanation
 */
function explain(heading, explanation) {
  byId("exercise-heading").textContent = heading;
  explainer.show(explanation);
  announce(`${heading}. ${explanation.text}`);
  show();
  explainer.fit();
  bringIntoView("exercise-card", "exercise-frame");
}

/** @param {number} digit 0 takes back the cell's picks. */
function pick(digit) {
  if (!exercise || ending) return;
  const cell = board.selected;
  const others = picks.filter((other) => other.cell !== cell || (digit && other.digit !== digit));
  const possible = exercise.places || exercise.candidates[cell] & bit(digit);
  tell("");
  if (!digit || others.length < picks.length) picks = others;
  else if (exercise.board[cell] !== ".") tell("That cell is already filled.");
  else if (!possible) tell(`${symbolOf(digit)} is not a candidate of that cell.`);
  else picks = [...(exercise.places ? [] : picks), { cell, digit }];
  // The reason for a wrong answer makes way for the task.
  if (explainer.drawing) explain("Your turn", { text: exercise.task });
  else show();
}

/** @param {Verdict} verdict */
function reject(verdict) {
  const wrong = verdict.wrong ?? picks;
  picks = picks.filter(({ cell, digit }) => !wrong.some((other) => other.cell === cell && other.digit === digit));
  tell("Try again, or ask to be shown.", "bad");
  explain("Not quite", verdict);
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
    const answer = current.places ? { placement: picks[0] } : { eliminations: picks };
    /** @type {Verdict} */
    const verdict = await call("POST", `practice/${current.id}/${route}`, answer);
    if (current !== exercise || ending) return;
    if (route === "answer" && !verdict.right) {
      reject(verdict);
      return;
    }
    ending = verdict;
    tell("");
    explain(verdict.right ? "Right!" : "The answer", verdict);
    if (verdict.right) ripple(board, rules.cells, board.selected, "#35b77966");
    byId("exercise-next").focus({ preventScroll: true });
  } catch (problem) {
    tell(asApiError(problem).message, "bad");
  }
}

/**
 * @param {string} technique
 * @param {string | null} id
 * @returns {Promise<Exercise>}
 */
async function fetchExercise(technique, id) {
  try {
    if (id) return await call("GET", `practice/${encodeURIComponent(id)}`);
  } catch (problem) {
    // It is another player's, as after following a friend's link.
    if (asApiError(problem).passing) throw problem;
  }
  return callAsPlayer("practice", { technique });
}

/**
 * Takes up the exercise with an id, or else begins one.
 * @param {string} technique
 * @param {string | null} id
 */
export async function openExercise(technique, id) {
  const address = location.hash;
  const next = await fetchExercise(technique, id);
  if (address !== location.hash) return;
  // A reload comes back to this exercise.
  history.replaceState(null, "", `#practice?${new URLSearchParams({ technique, exercise: next.id })}`);
  [exercise, rules, picks, ending] = [next, new Rules(next.rules), [], undefined];
  byId("catalogue").hidden = true;
  byId("exercise").hidden = false;
  byId("exercise-title").textContent = capital(next.name);
  byId("exercise-lesson").textContent = next.lesson;
  tell(`Select a cell, then the digit to ${next.places ? "place" : "remove"}.`);
  explain("Your turn", { text: next.task });
  board.select(next.board.indexOf("."));
  scrollTo({ top: 0 });
  byId("exercise").scrollIntoView({ block: "nearest" });
  // An exercise that is over comes back as it ended: with the proof of a right answer, or the worked one.
  picks = next.answer?.eliminations ?? (next.answer?.placement ? [next.answer.placement] : []);
  if (next.outcome) await submit(picks.length ? "answer" : "show");
}

export function closeExercise() {
  exercise = undefined;
  byId("exercise").hidden = true;
}

function another() {
  if (exercise) openExercise(exercise.technique, null).catch((problem) => tell(asApiError(problem).message, "bad"));
}

addEventListener("logout", closeExercise);
board.zoomBy(byId("exercise-zoom"));
onClick("exercise-rules", () => showRules(rules));
onClick("exercise-check", () => submit("answer"));
onClick("exercise-show", () => submit("show"));
onClick("exercise-next", another);
listen(byId("exercise"), board, pick, {
  enter: () => submit("answer"),
  z: () => byId("exercise-zoom").click(),
  ",": () => explainer.step(-1),
  ".": () => explainer.step(1),
});
