// The rules of the grid. The page knows no solution: only the server can tell a
// mistake that clashes with nothing.

export const CELLS = Array.from({ length: 81 }, (_, cell) => cell);
export const DIGITS = [1, 2, 3, 4, 5, 6, 7, 8, 9];
export const ALL_DIGITS = 0b111_111_111;
export const BLANK = CELLS.map(() => 0);

/** @param {number} cell */
export const rowOf = (cell) => Math.floor(cell / 9);

/** @param {number} cell */
export const columnOf = (cell) => cell % 9;

/** @param {number} cell */
export const nameOf = (cell) => `r${rowOf(cell) + 1}c${columnOf(cell) + 1}`;

/**
 * A cell's box, row and column, numbered as the server does.
 * @param {number} cell
 */
export const housesOf = (cell) =>
  [Math.floor(rowOf(cell) / 3) * 3 + Math.floor(columnOf(cell) / 3), 9 + rowOf(cell), 18 + columnOf(cell)];

export const HOUSES = Array.from({ length: 27 }, (_, house) => CELLS.filter((cell) => housesOf(cell).includes(house)));

export const ROWS = HOUSES.slice(9, 18);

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
export const fitting = (digits, cell) => PEERS[cell].reduce((set, peer) => set & ~bit(digits[peer]), ALL_DIGITS);

/**
 * @param {number[]} digits
 * @param {number} cell
 */
export const clashes = (digits, cell) => digits[cell] !== 0 && !(fitting(digits, cell) & bit(digits[cell]));

/**
 * A proper puzzle has one solution, so a full board with no clash is it.
 * @param {number[]} digits
 */
export const isSolved = (digits) => CELLS.every((cell) => digits[cell] && !clashes(digits, cell));
