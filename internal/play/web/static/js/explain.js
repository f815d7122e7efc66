// The words and the key that go with a drawing, for hints and for practice. A
// chain, or any long text, can be followed a line at a time.

import { byId, fill, html } from "./dom.js";
import { symbolOf } from "./rules.js";

/** @import { Drawing, Explanation, Link } from "./types.js" */

/** @type {Record<string, string>} What each role, or kind of link, means. */
const MEANINGS = {
  base: "base",
  cover: "cover",
  pattern: "pattern",
  fin: "fin",
  "one-of": "one of these",
  "color-a": "color A",
  "color-b": "color B",
  "color-c": "color C",
  "color-d": "color D",
  on: "true",
  off: "false",
  group: "group",
  plain: "opposites",
  "plain weak": "not both",
  strong: "forces",
  weak: "rules out",
  eliminate: "remove",
  place: "place",
  innie: "innie",
  outie: "outie",
  "cage-pattern": "the cage",
  "cage-cover": "cages added up",
  unsettled: "not settled",
  suspect: "suspect clue",
};

/** The roles of cells that the words do not make plain. */
const KEYED_CELLS = ["innie", "outie", "unsettled", "suspect"];

const FEW_LINES = 4;
const WHOLE = -1;

/**
 * @param {string} line
 * @param {number} side
 */
const cellsNamedIn = (line, side) =>
  [...line.matchAll(/r(\d+)c(\d+)/g)].map(([, row, column]) => (Number(row) - 1) * side + Number(column) - 1);

/** @param {number[]} [digits] Those of a set. A hidden window, which has them all, lists none. */
const digitsNote = (digits) => (digits?.length ? digits.map(symbolOf).join(" ") : "every digit once");

/** @param {Link} link */
function kindOf({ plain, strong }) {
  if (plain) return strong ? "plain" : "plain weak";
  return strong ? "strong" : "weak";
}

/** @param {string} line */
function paragraphOf(line) {
  const words = line.split(/(r\d+c\d+)/).map((part, i) => (i % 2 ? html("span", { class: "ref" }, part) : part));
  const paragraph = html("p", {}, ...words);
  // A line that belongs under another starts with two spaces for each level.
  paragraph.style.marginLeft = `${line.search(/\S/) * 0.4}rem`;
  return paragraph;
}

/**
 * @param {HTMLElement} element
 * @param {Drawing} drawing
 */
export function showLegend(element, drawing) {
  const { houses = [], cages = [], cells = [], candidates = [], links = [], groups = [], sets = [] } = drawing;
  // A single shades its houses in the same way, but has no pattern to be covered.
  const covered = houses.some(({ role }) => role === "cover") && candidates.some(({ role }) => role === "pattern");
  const used = new Set([
    ...(covered ? ["base", "cover"] : []),
    ...cells.map(({ role }) => role).filter((role) => KEYED_CELLS.includes(role)),
    ...cages.map(({ role }) => `cage-${role}`),
    ...candidates.map(({ role }) => role),
    ...links.map(kindOf),
    ...groups.map(() => "group"),
  ]);
  const entries = [
    ...sets.map(({ label, digits }, i) =>
      html("li", {}, html("span", { class: `swatch set set-${i % 4}` }, label), digitsNote(digits))),
    ...Object.keys(MEANINGS).filter((role) => used.has(role)).map((role) =>
      html("li", {}, html("span", { class: `swatch ${role}` }), MEANINGS[role])),
  ];
  fill(element, ...entries);
}

/**
 * A drawing as far as some of its frames go, with the last one's links stressed.
 * @param {Drawing} whole
 * @param {Drawing[]} frames
 * @returns {Drawing}
 */
const upTo = (whole, frames) => ({
  ...whole,
  candidates: [
    ...(whole.candidates ?? []).map((mark) => ({ ...mark, role: "note" })),
    ...frames.flatMap((frame) => frame.candidates ?? []),
  ],
  groups: frames.flatMap((frame) => frame.groups ?? []),
  links: frames.flatMap((frame, i) => (frame.links ?? []).map((link) => ({ ...link, faint: i < frames.length - 1 }))),
});

export class Explainer {
  /** @type {Drawing | undefined} What the board should show. */
  drawing;
  /** @type {Explanation} */
  #explanation = { text: "" };
  /** @type {string[]} */
  #lines = [];
  /** The line that the player is at. */
  #at = WHOLE;
  #prose;
  #legend;
  #stepper;
  #counter = html("span", { "aria-live": "polite" });
  #onStep;

  /**
   * @param {string} name The first word of the ids of its elements.
   * @param {() => void} onStep
   */
  constructor(name, onStep) {
    this.#prose = byId(`${name}-text`);
    this.#legend = byId(`${name}-legend`);
    this.#stepper = byId(`${name}-stepper`);
    this.#onStep = onStep;
    const button = (/** @type {string} */ label, /** @type {string} */ face, /** @type {number} */ by) => {
      const element = html("button", { "aria-label": label, title: label, "data-repeats": "" }, face);
      element.addEventListener("click", () => this.step(by));
      return element;
    };
    fill(this.#stepper, button("Previous link", "‹", -1), this.#counter, button("Next link", "›", 1));
    addEventListener("resize", () => this.fit());
  }

  /** @param {Explanation} explanation */
  show(explanation) {
    const { text, frames, drawing = {} } = explanation;
    this.#explanation = explanation;
    this.#lines = text.split("\n").filter(Boolean);
    this.#at = WHOLE;
    this.#stepper.hidden = this.#lines.length <= (frames ? 1 : FEW_LINES);
    fill(this.#prose, ...this.#lines.map((line) => {
      const paragraph = paragraphOf(line);
      paragraph.addEventListener("mouseenter", () => this.#pointAt(line));
      paragraph.addEventListener("mouseleave", () => this.#pointAt(this.#lines[this.#at]));
      return paragraph;
    }));
    this.#prose.scrollTop = 0;
    showLegend(this.#legend, drawing);
    this.#showLine();
  }

  /** Cuts the room that the style gives the words to whole lines, so that none is sliced. */
  fit() {
    const prose = this.#prose;
    prose.style.maxHeight = "";
    const line = parseFloat(getComputedStyle(prose).lineHeight);
    const lines = Math.floor(prose.clientHeight / line);
    const overflows = prose.scrollHeight > prose.clientHeight + 1;
    if (overflows) prose.style.maxHeight = `${lines * line}px`;
    prose.parentElement?.classList.toggle("overflows", overflows);
    return { line, lines };
  }

  /** @param {number} by 1 for the next line, and -1 for the one before. */
  step(by) {
    if (this.#stepper.hidden) return;
    this.#at = Math.min(Math.max(this.#at + by, WHOLE), this.#lines.length - 1);
    this.#showLine();
    const current = /** @type {HTMLElement | undefined} */ (this.#prose.children[this.#at]);
    const { line, lines } = this.fit();
    this.#prose.scrollTop = (current?.offsetTop ?? 0) - Math.floor(lines / 3) * line;
    this.#onStep();
  }

  #showLine() {
    const { drawing, frames } = this.#explanation;
    const [at, count] = [this.#at, this.#lines.length];
    this.#counter.textContent = at === WHOLE ? "Step through" : `${at + 1} of ${count}`;
    [...this.#prose.children].forEach((paragraph, i) => (paragraph.ariaCurrent = i === at ? "step" : null));
    this.#pointAt(this.#lines[at]);
    // The text may have lines that no frame tells, and the last line sums up.
    const partial = frames && at !== WHOLE && at < count - 1;
    const unused = [...(frames ?? [])];
    const frameOf = (/** @type {string} */ line) =>
      (unused[0]?.text.trim() === line.trim() && unused.shift()?.drawing) || {};
    this.drawing = drawing && partial ? upTo(drawing, this.#lines.slice(0, at + 1).map(frameOf)) : drawing;
  }

  /** Outlines, on the board beside the text, the cells that a line names. */
  #pointAt(line = "") {
    const cells = this.#prose.closest(".desk")?.querySelectorAll(".cell") ?? [];
    const named = cellsNamedIn(line, Math.sqrt(cells.length));
    cells.forEach((cell, i) => cell.toggleAttribute("data-named", named.includes(i)));
  }
}
