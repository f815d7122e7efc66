// The lines over a board: its grid, and the arrows of a chain. One unit is one cell.

import { svg } from "./dom.js";
import { columnOf, rowOf } from "./rules.js";

/** @import { Candidate, Drawing } from "./types.js" */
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
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const [dx, dy] = [(to.x - from.x) / length, (to.y - from.y) / length];
  return { x: from.x + dx * distance - dy * aside, y: from.y + dy * distance + dx * aside };
}

/** @param {Point} point */
const text = ({ x, y }) => `${x.toFixed(3)} ${y.toFixed(3)}`;

/**
 * An arrow bows, so that it misses the marks that lie between its ends. It bows
 * away from the big digits, unless that would take it off the board.
 * @param {NonNullable<Drawing["links"]>[number]} link
 */
export function arrow({ from, to, strong }) {
  const [a, b] = [centreOf(from), centreOf(to)];
  const length = Math.hypot(b.x - a.x, b.y - a.y);
  if (length === 0) return svg("g");
  const bow = length < 0.5 ? 0.36 : Math.min(0.2 + length * 0.04, 0.42);
  const inside = (/** @type {Point} */ { x, y }) => Math.min(x, y, 9 - x, 9 - y) > -0.1;
  const [p, q] = [from, to].map(({ cell }) => centreOf({ cell, digit: 5 }));
  const clearance = (/** @type {Point} */ { x, y }) => Math.hypot(x - (p.x + q.x) / 2, y - (p.y + q.y) / 2);
  const bends = [bow, -bow].map((aside) => towards(a, b, length / 2, aside)).sort((m, n) => clearance(n) - clearance(m));
  const bend = bends.find(inside) ?? towards(a, b, length / 2);
  const tip = towards(b, bend, MARK_RADIUS);
  const head = [0.065, -0.065].map((aside) => text(towards(b, bend, MARK_RADIUS + HEAD_LENGTH, aside)));
  return svg("g", {},
    svg("path", {
      class: strong ? "link" : "link weak",
      d: `M${text(towards(a, bend, MARK_RADIUS))}Q${text(bend)} ${text(towards(b, bend, MARK_RADIUS + HEAD_LENGTH / 2))}`,
    }),
    svg("path", { class: "arrow", d: `M${text(tip)}L${head.join("L")}z` }));
}
