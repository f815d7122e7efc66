// A puzzle's rules, as the server sends them. The page knows no solution: only
// the server can tell a mistake that clashes with nothing.

/** @import { Cage, Layout } from "./types.js" */

const SYMBOLS = ".123456789ABCDEFG";

/** @param {number} count */
const upTo = (count) => Array.from({ length: count }, (_, i) => i);

/**
 * The set that holds one digit. It is empty for a blank.
 * @param {number} digit
 */
export const bit = (digit) => (1 << digit) >> 1;

/** @param {number} set */
const digitsIn = (set) => upTo(SYMBOLS.length).filter((digit) => set & bit(digit));

/** @param {number} digit */
export const symbolOf = (digit) => SYMBOLS[digit];

/** @param {number} set */
export const symbolsIn = (set) => digitsIn(set).map(symbolOf);

/** @param {string} text A character for each cell, with a dot for a blank. */
export const parseGrid = (text) => [...text].map((symbol) => SYMBOLS.indexOf(symbol));

/** @param {number[]} numbers */
const total = (numbers) => numbers.reduce((sum, n) => sum + n, 0);

/**
 * The sets of so many different digits, between two bounds, that add up to a sum.
 * @param {number} sum
 * @param {number} count
 * @param {number} least
 * @param {number} most
 * @returns {number[]}
 */
function setsOfSum(sum, count, least, most) {
  if (count === 0) return sum === 0 ? [0] : [];
  if (least > most || sum < count * least || sum > count * most) return [];
  const withLeast = setsOfSum(sum - least, count - 1, least + 1, most).map((set) => set | bit(least));
  return [...withLeast, ...setsOfSum(sum, count, least + 1, most)];
}

export class Rules {
  /** @param {Layout} layout */
  constructor({ kind, side, houses, cages = [], apart = [], text = [], line = "" }) {
    this.kind = kind;
    this.side = side;
    this.houses = houses;
    this.cages = cages;
    this.text = text;
    this.line = line;
    this.cells = upTo(side * side);
    this.digits = upTo(side).map((i) => i + 1);
    this.allDigits = 2 ** side - 1;
    this.blank = this.cells.map(() => 0);
    this.rows = upTo(side).map((row) => this.cells.slice(row * side, (row + 1) * side));
    const peers = this.cells.map(() => /** @type {Set<number>} */ (new Set()));
    for (const group of [...houses, ...cages].map(({ cells }) => cells).concat(apart)) {
      for (const cell of group) for (const other of group) if (other !== cell) peers[cell].add(other);
    }
    this.peers = peers.map((set) => [...set]);
  }

  /** @param {number} cell */
  rowOf(cell) {
    return Math.floor(cell / this.side);
  }

  /** @param {number} cell */
  columnOf(cell) {
    return cell % this.side;
  }

  /** @param {number} cell */
  nameOf(cell) {
    return `r${this.rowOf(cell) + 1}c${this.columnOf(cell) + 1}`;
  }

  /**
   * A variant's one line of text, with some givens.
   * @param {number[]} givens
   * @param {string} line Other rules of the same size, to take the place of these.
   */
  lineWith(givens, line = this.line) {
    const place = (/** @type {number} */ index) => symbolOf(index + 1).toLowerCase();
    const clues = this.cells.filter((cell) => givens[cell])
      .map((cell) => `~R${place(this.rowOf(cell))}C${place(this.columnOf(cell))}_${givens[cell]}`);
    return clues.length ? `${line}.${clues.join("")}` : line;
  }

  /** @param {number} cell */
  housesOf(cell) {
    return this.houses.filter(({ cells }) => cells.includes(cell));
  }

  /** @param {number} cell */
  cagesOf(cell) {
    return this.cages.filter(({ cells }) => cells.includes(cell));
  }

  /**
   * The set of digits that no peer of a cell holds.
   * @param {number[]} digits
   * @param {number} cell
   */
  fitting(digits, cell) {
    return this.peers[cell].reduce((set, peer) => set & ~bit(digits[peer]), this.allDigits);
  }

  /**
   * Whether a cell's digit is repeated by a peer, or is in a cage that has missed its sum.
   * @param {number[]} digits
   * @param {number} cell
   */
  clashes(digits, cell) {
    const missed = (/** @type {Cage} */ { sum, cells }) => {
      const held = cells.map((other) => digits[other]);
      return sum > 0 && (held.includes(0) ? total(held) >= sum : total(held) !== sum);
    };
    return digits[cell] !== 0 && (!(this.fitting(digits, cell) & bit(digits[cell])) || this.cagesOf(cell).some(missed));
  }

  /**
   * A proper puzzle has one solution, so a full board with no clash is it.
   * @param {number[]} digits
   */
  isSolved(digits) {
    return !digits.includes(0) && !this.cells.some((cell) => this.clashes(digits, cell));
  }

  /**
   * The sets of digits that make a cage's sum. One is open unless the digits on the board rule it out.
   * @param {number[]} digits
   * @param {Cage} cage
   */
  combinations(digits, { sum, cells }) {
    const held = cells.reduce((set, cell) => set | bit(digits[cell]), 0);
    const fits = cells.filter((cell) => !digits[cell]).map((cell) => this.fitting(digits, cell));
    const available = fits.reduce((all, set) => all | set, held);
    return setsOfSum(sum, cells.length, 1, this.side).map((set) => ({
      set,
      open: !(held & ~set) && !(set & ~available) && fits.every((fit) => fit & set),
    }));
  }

  /**
   * The set of digits that fit in a cell, and are in an open combination of each of its cages.
   * @param {number[]} digits
   * @param {number} cell
   */
  fittingSums(digits, cell) {
    const without = digits.with(cell, 0);
    const usable = (/** @type {Cage} */ cage) =>
      this.combinations(without, cage).reduce((all, { set, open }) => (open ? all | set : all), 0);
    const summed = this.cagesOf(cell).filter(({ sum }) => sum);
    return summed.reduce((set, cage) => set & usable(cage), this.fitting(digits, cell));
  }
}

/** The classic rules, for a board that the server has not yet spoken of. */
export const CLASSIC = new Rules({
  kind: "classic",
  side: 9,
  houses: Object.entries({
    box: (/** @type {number} */ cell) => Math.floor(cell / 27) * 3 + Math.floor((cell % 9) / 3),
    row: (/** @type {number} */ cell) => Math.floor(cell / 9),
    column: (/** @type {number} */ cell) => cell % 9,
  }).flatMap(([type, numberOf]) =>
    upTo(9).map((n) => ({ type, name: `${type} ${n + 1}`, cells: upTo(81).filter((cell) => numberOf(cell) === n) }))),
});
