// What a drawing puts over a board: arrows, groups and sets. One unit is one cell.

import { fill, svg } from "./dom.js";
import { bit } from "./rules.js";

/** @import { Rules } from "./rules.js" */
/** @import { Candidate, Drawing, Link } from "./types.js" */
/** @typedef {{x: number, y: number}} Point */

const HEAD_LENGTH = 0.15;

/**
 * Where a cell's marks stand: their columns and rows, and the margins round them.
 * A killer's keep clear of the cage's line, and of its sum at the top.
 * @param {Rules} rules
 */
function layOutMarks({ side, cages }) {
  const across = Math.ceil(Math.sqrt(side));
  const [margin, top] = cages.length ? [0.1, 0.29] : [0.05, 0.05];
  return { across, down: Math.ceil(side / across), margin, top };
}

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

export class Overlay {
  element = svg("g");
  marks;
  #rules;

  /** @param {Rules} rules */
  constructor(rules) {
    this.#rules = rules;
    this.marks = layOutMarks(rules);
  }

  /**
   * @param {Drawing} drawing
   * @param {number[]} notes The marks on show.
   */
  show({ sets = [], groups = [], links = [] }, notes) {
    const [bands, arrows] = [groups.map((group) => this.#band(group)), links.map((link) => this.#arrow(link))];
    fill(this.element, ...this.#frames(sets, notes), ...bands, ...arrows);
  }

  /** @param {Candidate} candidate */
  #centreOf({ cell, digit }) {
    const { across, down, margin, top } = this.marks;
    const [column, row] = [(digit - 1) % across, Math.floor((digit - 1) / across)];
    return {
      x: this.#rules.columnOf(cell) + margin + ((column + 0.5) * (1 - 2 * margin)) / across,
      y: this.#rules.rowOf(cell) + top + ((row + 0.5) * (1 - top - margin)) / down,
    };
  }

  /**
   * The two ends of a link. Of a group, it is the member nearest to the other end.
   * @param {Link} link
   */
  #endsOf({ from, to, fromCells = [from.cell], toCells = [to.cell] }) {
    const pairs = fromCells.flatMap((a) => toCells.map((b) => [{ ...from, cell: a }, { ...to, cell: b }]));
    const length = (/** @type {Candidate[]} */ [a, b]) => distanceOf(this.#centreOf(a), this.#centreOf(b));
    return pairs.reduce((best, pair) => (length(pair) < length(best) ? pair : best));
  }

  /**
   * An arrow bows, so that it misses the marks that lie between its ends. It bows
   * away from the big digits, unless that would take it off the board.
   * @param {Link} link
   */
  #arrow(link) {
    const rules = this.#rules;
    const ends = this.#endsOf(link);
    const [a, b] = ends.map((end) => this.#centreOf(end));
    const length = distanceOf(a, b);
    if (length === 0) return svg("g");
    const bow = length < 0.5 ? 0.36 : Math.min(0.2 + length * 0.04, 0.42);
    const inside = (/** @type {Point} */ { x, y }) => Math.min(x, y, rules.side - x, rules.side - y) > -0.1;
    const [p, q] = ends.map(({ cell }) => ({ x: rules.columnOf(cell) + 0.5, y: rules.rowOf(cell) + 0.5 }));
    const clearance = (/** @type {Point} */ { x, y }) => Math.hypot(x - (p.x + q.x) / 2, y - (p.y + q.y) / 2);
    const bends = [bow, -bow].map((aside) => towards(a, b, length / 2, aside));
    bends.sort((m, n) => clearance(n) - clearance(m));
    const bend = bends.find(inside) ?? towards(a, b, length / 2);
    const radius = (0.56 * (1 - 2 * this.marks.margin)) / this.marks.across;
    const tip = towards(b, bend, radius);
    const head = [0.065, -0.065].map((aside) => text(towards(b, bend, radius + HEAD_LENGTH, aside)));
    const tail = towards(a, bend, radius);
    const end = link.plain ? tip : towards(b, bend, radius + HEAD_LENGTH / 2);
    return svg("g", link.faint ? { class: "faint" } : {},
      svg("path", { class: link.strong ? "link" : "link weak", d: `M${text(tail)}Q${text(bend)} ${text(end)}` }),
      !link.plain && svg("path", { class: "arrow", d: `M${text(tip)}L${head.join("L")}z` }));
  }

  /**
   * A band joins the candidates of a grouped node.
   * @param {NonNullable<Drawing["groups"]>[number]} group
   */
  #band({ cells, digit, role }) {
    const points = cells.map((cell) => text(this.#centreOf({ cell, digit })));
    return svg("path", { class: `group ${role}`, d: `M${points.join("L")}` });
  }

  /**
   * Each cell of a set gets a frame, and the set's letter in the place of a digit
   * that it lacks, or else in its corner. A cell of two sets gets both.
   * @param {NonNullable<Drawing["sets"]>} sets
   * @param {number[]} notes The marks on show.
   */
  #frames(sets, notes) {
    const rules = this.#rules;
    return sets.map(({ label, cells }, i) => svg("g", { class: `set set-${i % 4}` }, ...cells.flatMap((cell) => {
      const depth = sets.slice(0, i).filter((other) => other.cells.includes(cell)).length;
      const inset = 0.04 + 0.05 * depth;
      const [left, top, size] = [rules.columnOf(cell) + inset, rules.rowOf(cell) + inset, 1 - 2 * inset];
      const digit = rules.digits.filter((other) => !(notes[cell] & bit(other)))[depth];
      const corner = { x: left + size - 0.13, y: top + 0.14 };
      const { x, y } = digit && !rules.cages.length ? this.#centreOf({ cell, digit }) : corner;
      return [
        svg("rect", { x: left, y: top, width: size, height: size, rx: 0.1 }),
        // Browsers lay out text badly at sizes below one unit.
        svg("text", { transform: `translate(${x} ${y}) scale(0.02)` }, label),
      ];
    })));
  }
}
