// The rules of the grid. The page knows no solution: only the server can tell a
// mistake that clashes with nothing.

/** @import { Edit, Position } from "./types.js" */

export const CELLS = Array.from({ length: 81 }, (_, cell) => cell);
export const DIGITS = [1, 2, 3, 4, 5, 6, 7, 8, 9];

/** @param {number} cell */
export const rowOf = (cell) => Math.floor(cell / 9);

/** @param {number} cell */
export const columnOf = (cell) => cell % 9;

/**
 * A cell's box, row and column, numbered as the server does.
 * @param {number} cell
 */
export const housesOf = (cell) =>
  [Math.floor(rowOf(cell) / 3) * 3 + Math.floor(columnOf(cell) / 3), 9 + rowOf(cell), 18 + columnOf(cell)];

export const HOUSES = Array.from({ length: 27 }, (_, house) => CELLS.filter((cell) => housesOf(cell).includes(house)));

export const PEERS = CELLS.map((cell) =>
  [...new Set(housesOf(cell).flatMap((house) => HOUSES[house]))].filter((peer) => peer !== cell));

/**
 * The set that holds one digit. It is empty for a blank.
 * @param {number} digit
 */
export const bit = (digit) => (1 << digit) >> 1;

/** @param {number} set */
export const digitsIn = (set) => DIGITS.filter((digit) => set & bit(digit));

/** @param {string} text 81 characters, with a dot for a blank. */
export const parseGrid = (text) => [...text].map((character) => Number(character) || 0);

/**
 * The set of digits that no peer of a cell holds.
 * @param {number[]} digits
 * @param {number} cell
 */
export const fitting = (digits, cell) => PEERS[cell].reduce((set, peer) => set & ~bit(digits[peer]), 0x1ff);

/**
 * @param {number[]} digits
 * @param {number} cell
 */
export const clashes = (digits, cell) => digits[cell] !== 0 && !(fitting(digits, cell) & bit(digits[cell]));

/**
 * Puts a digit in a cell, or 0 to erase it, and keeps the pencil marks in step.
 * @param {Position} position Changed in place.
 * @param {number} cell
 * @param {number} digit
 * @param {boolean} autoFill Whether marks come back when a digit goes.
 */
export function place({ digits, notes }, cell, digit, autoFill) {
  const old = digits[cell];
  digits[cell] = digit;
  notes[cell] = autoFill && old && !digit ? fitting(digits, cell) : 0;
  for (const peer of PEERS[cell]) {
    notes[peer] &= ~bit(digit);
    if (autoFill && !digits[peer]) notes[peer] |= bit(old) & fitting(digits, peer);
  }
}

/**
 * Gives each empty cell that has no pencil marks all the digits that fit. Marks
 * that the player has already thinned out stay as they are.
 * @param {Position} position Changed in place.
 */
export function fillNotes({ digits, notes }) {
  for (const cell of CELLS) {
    if (!digits[cell] && !notes[cell]) notes[cell] = fitting(digits, cell);
  }
}

/**
 * @param {Position} position Changed in place.
 * @param {Edit[]} edits
 */
export function applyEdits(position, edits) {
  for (const { cell, digit, notes } of edits) {
    position.digits[cell] = digit;
    position.notes[cell] = notes;
  }
}

/**
 * The edits that turn one position into another.
 * @param {Position} from
 * @param {Position} to
 * @returns {Edit[]}
 */
export const editsBetween = (from, to) =>
  CELLS.filter((cell) => from.digits[cell] !== to.digits[cell] || from.notes[cell] !== to.notes[cell])
    .map((cell) => ({ cell, digit: to.digits[cell], notes: to.notes[cell] }));
