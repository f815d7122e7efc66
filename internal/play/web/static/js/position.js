// What a player has put on the board, and the moves that change it.
//
// A digit never deletes a pencil mark: it only keeps the mark out of sight. So a
// move that places a digit changes nothing else, and erasing the digit brings
// back exactly what it hid. The server's game/position.go has the same rules.

import { ALL_DIGITS, CELLS, bit, fitting, parseGrid } from "./rules.js";

/** @import { Candidate, Move, Position, SavedPosition, Square } from "./types.js" */

const SETS = /** @type {const} */ (["marks", "struck", "pinned"]);

/**
 * @param {SavedPosition} saved
 * @returns {Position}
 */
export function positionOf({ board, notes, covered, struck, auto_fill }) {
  const digits = parseGrid(board);
  const squares = CELLS.map((cell) => ({
    digit: digits[cell],
    marks: notes[cell] | covered[cell] | struck[cell],
    struck: struck[cell],
    pinned: notes[cell] & ~fitting(digits, cell),
  }));
  return { squares, autoFill: auto_fill };
}

/** @param {Position} position */
export const digitsOf = ({ squares }) => squares.map(({ digit }) => digit);

/**
 * The pencil marks on show in each cell.
 * @param {Position} position
 */
export function notesOf(position) {
  const digits = digitsOf(position);
  return position.squares.map(({ digit, marks, struck, pinned }, cell) =>
    digit ? 0 : marks & ~struck & (fitting(digits, cell) | pinned));
}

/**
 * @param {Position} position
 * @param {Candidate} candidate
 */
export const isStruck = ({ squares }, { cell, digit }) => Boolean(squares[cell].struck & bit(digit));

/**
 * The move that turns one position into another, or undefined if they are alike.
 * @param {Position} before
 * @param {Position} after
 * @returns {Move | undefined}
 */
export function moveBetween(before, after) {
  const changes = CELLS.map((cell) => ({ cell, from: before.squares[cell], to: after.squares[cell] }))
    .filter(({ from, to }) => from.digit !== to.digit || SETS.some((set) => from[set] !== to[set]));
  if (before.autoFill !== after.autoFill) return { changes, auto_fill: after.autoFill };
  return changes.length ? { changes } : undefined;
}

/**
 * @param {Move} move
 * @returns {Move}
 */
export const reverse = ({ changes, auto_fill }) => ({
  changes: changes.map(({ cell, from, to }) => ({ cell, from: to, to: from })),
  auto_fill: auto_fill === undefined ? undefined : !auto_fill,
});

/**
 * Makes a move on a position that may have changed since. Only what the move
 * changed is touched, and its digit never replaces one that it had not seen.
 * @param {Position} position Changed in place, as by all that follow.
 * @param {Partial<Move>} move
 */
export function apply(position, { changes = [], auto_fill = position.autoFill }) {
  position.autoFill = auto_fill;
  for (const { cell, from, to } of changes) {
    const square = position.squares[cell];
    if (square.digit === from.digit) square.digit = to.digit;
    for (const set of SETS) {
      const [added, removed] = [to[set] & ~from[set], from[set] & ~to[set]];
      square[set] = (square[set] | added) & ~removed;
    }
    square.struck &= square.marks;
  }
}

/** @param {Square} square */
export function wipeMarks(square) {
  for (const set of SETS) square[set] = 0;
}

/**
 * Writes a mark, or removes one that is on show. Removing a mark that fits
 * strikes it out: the player holds it to be false.
 * @param {Position} position
 * @param {Candidate} candidate
 */
export function toggleMark(position, { cell, digit }) {
  const square = position.squares[cell];
  const mark = bit(digit);
  const fits = fitting(digitsOf(position), cell) & mark;
  if (!(notesOf(position)[cell] & mark)) {
    square.marks |= mark;
    square.struck &= ~mark;
    if (!fits) square.pinned |= mark;
  } else if (fits) {
    square.struck |= mark;
  } else {
    square.marks &= ~mark;
    square.pinned &= ~mark;
  }
}

/**
 * Strikes out candidates. A cell with no marks gets all first, so that it shows.
 * @param {Position} position
 * @param {Candidate[]} candidates
 */
export function strike(position, candidates) {
  const notes = notesOf(position);
  for (const { cell, digit } of candidates) {
    position.squares[cell].marks |= notes[cell] ? bit(digit) : ALL_DIGITS;
    position.squares[cell].struck |= bit(digit);
  }
}

/**
 * Writes every digit in each unmarked cell. A marked one gets just those that are
 * now ruled out, which show only if a digit is erased. Struck marks stay struck.
 * @param {Position} position
 * @param {number[]} givens
 */
export function fillMarks(position, givens) {
  const digits = digitsOf(position);
  for (const cell of CELLS.filter((other) => !givens[other])) {
    const square = position.squares[cell];
    const fits = fitting(digits, cell);
    const marked = square.marks & ~square.struck & fits;
    square.marks |= marked ? ALL_DIGITS & ~fits : ALL_DIGITS;
  }
}
