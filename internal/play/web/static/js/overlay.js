// The lines over a board: its grid, and a drawing's arrows, groups and sets.
// One unit is one cell.

import { svg } from "./dom.js";
import { DIGITS, bit, columnOf, rowOf } from "./rules.js";

/** @import { Candidate, Drawing, Link } from "./types.js" */
/** @typedef {{x: number, y: number}} Point */

const MARK_SPACING = 0.3; // as .marks in board.css lays them out
const MARK_RADIUS = 0.17;
const HEAD_LENGTH = 0.15;

/** @param {number[]} places */
const rulings = (places) => places.map((at) => `M${at} 0V9M0 ${at}H9`).join("");

export const gridLines = () => [
  svg("path", { class: "thin", d: rulings([1, 2, 4, 5, 7, 8]) }),
  svg("path", { class: "thick", d: rulings([3, 6]) }),
];

/** @param {Candidate} candidate */
const centreOf = ({ cell, digit }) => ({
  x: columnOf(cell) + 0.5 + (((digit - 1) % 3) - 1) * MARK_SPACING,
  y: rowOf(cell) + 0.5 + (Math.floor((digit - 1) / 3) - 1) * MARK_SPACING,
});

/**
 * The point at a distance from one point towards another, and then to the side.
 * @param {Point} from
 * @param {Point} to
 * @param {number} distance
 */
function towards(from, to, distance, aside = 0) {
  const length = distanceOf(from, to);
  const [dx, dy] = [(to.x - from.x) / length, (to.y - from.y) / length];
  return { x: from.x + dx * distance - dy * aside, y: from.y + dy * distance + dx * aside };
}

/** @param {Point} point */
const text = ({ x, y }) => `${x.toFixed(3)} ${y.toFixed(3)}`;

/**
 * @param {Point} a
 * @param {Point} b
 */
const distanceOf = (a, b) => Math.hypot(b.x - a.x, b.y - a.y);

/**
 * The two ends of a link. Of a group, it is the member nearest to the other end.
 * @param {Link} link
 */
function endsOf({ from, to, fromCells = [from.cell], toCells = [to.cell] }) {
  const pairs = fromCells.flatMap((a) => toCells.map((b) => [{ ...from, cell: a }, { ...to, cell: b }]));
  const length = (/** @type {Candidate[]} */ [a, b]) => distanceOf(centreOf(a), centreOf(b));
  return pairs.reduce((best, pair) => (length(pair) < length(best) ? pair : best));
}

/**
 * An arrow bows, so that it misses the marks that lie between its ends. It bows
 * away from the big digits, unless that would take it off the board.
 * @param {Link} link
 */
function arrow(link) {
  const [from, to] = endsOf(link);
  const [a, b] = [centreOf(from), centreOf(to)];
  const length = distanceOf(a, b);
  if (length === 0) return svg("g");
  const bow = length < 0.5 ? 0.36 : Math.min(0.2 + length * 0.04, 0.42);
  const inside = (/** @type {Point} */ { x, y }) => Math.min(x, y, 9 - x, 9 - y) > -0.1;
  const [p, q] = [from, to].map(({ cell }) => centreOf({ cell, digit: 5 }));
  const clearance = (/** @type {Point} */ { x, y }) => Math.hypot(x - (p.x + q.x) / 2, y - (p.y + q.y) / 2);
  const bends = [bow, -bow].map((aside) => towards(a, b, length / 2, aside));
  bends.sort((m, n) => clearance(n) - clearance(m));
  const bend = bends.find(inside) ?? towards(a, b, length / 2);
  const tip = towards(b, bend, MARK_RADIUS);
  const head = [0.065, -0.065].map((aside) => text(towards(b, bend, MARK_RADIUS + HEAD_LENGTH, aside)));
  const tail = towards(a, bend, MARK_RADIUS);
  const end = link.plain ? tip : towards(b, bend, MARK_RADIUS + HEAD_LENGTH / 2);
  return svg("g", link.faint ? { class: "faint" } : {},
    svg("path", { class: link.strong ? "link" : "link weak", d: `M${text(tail)}Q${text(bend)} ${text(end)}` }),
    !link.plain && svg("path", { class: "arrow", d: `M${text(tip)}L${head.join("L")}z` }));
}

/**
 * A band joins the candidates of a grouped node.
 * @param {NonNullable<Drawing["groups"]>[number]} group
 */
function band({ cells, digit, role }) {
  const points = cells.map((cell) => text(centreOf({ cell, digit })));
  return svg("path", { class: `group ${role}`, d: `M${points.join("L")}` });
}

/**
 * Each cell of an almost locked set gets a frame, and the set's letter in the
 * place of a digit that it lacks. A cell of two sets gets both.
 * @param {NonNullable<Drawing["sets"]>} sets
 * @param {number[]} notes The marks on show.
 */
function frames(sets, notes) {
  return sets.map(({ label, cells }, i) => svg("g", { class: `set set-${i % 4}` }, ...cells.flatMap((cell) => {
    const depth = sets.slice(0, i).filter((other) => other.cells.includes(cell)).length;
    const inset = 0.04 + 0.05 * depth;
    const size = 1 - 2 * inset;
    const free = DIGITS.filter((digit) => !(notes[cell] & bit(digit)));
    const { x, y } = centreOf({ cell, digit: free[depth] ?? 1 });
    return [
      svg("rect", { x: columnOf(cell) + inset, y: rowOf(cell) + inset, width: size, height: size, rx: 0.1 }),
      // Browsers lay out text badly at sizes below one unit.
      svg("text", { transform: `translate(${x} ${y}) scale(0.02)` }, label),
    ];
  })));
}

/**
 * @param {Drawing} drawing
 * @param {number[]} notes The marks on show.
 */
export const overlayOf = ({ sets = [], groups = [], links = [] }, notes) =>
  [...frames(sets, notes), ...groups.map(band), ...links.map(arrow)];
