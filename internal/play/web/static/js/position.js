// What a player has put on the board, and the moves that change it.
//
// A digit never deletes a pencil mark: it only keeps the mark out of sight. So a
// move that places a digit changes nothing else, and erasing the digit brings
// back exactly what it hid. The server's game/position.go has the same rules.
//
// Auto-fill writes nothing either. It is a switch that shows all that fits in
// each cell with no marks of the player's own. So no turn of it can lose work.

import { bit, parseGrid } from "./rules.js";

/** @import { Rules } from "./rules.js" */
/** @import { Candidate, Move, Position, SavedPosition, Square } from "./types.js" */

const SETS = /** @type {const} */ (["marks", "struck", "pinned"]);

/**
 * @param {Rules} rules
 * @param {SavedPosition} saved
 * @returns {Position}
 */
export function positionOf(rules, { board, notes, covered, struck, auto_fill }) {
  const digits = parseGrid(board);
  const squares = rules.cells.map((cell) => ({
    digit: digits[cell],
    marks: notes[cell] | covered[cell] | struck[cell],
    struck: struck[cell],
    pinned: notes[cell] && notes[cell] & ~rules.fitting(digits, cell),
  }));
  return { rules, squares, autoFill: auto_fill };
}

/** @param {Position} position */
export const digitsOf = ({ squares }) => squares.map(({ digit }) => digit);

/**
 * Whether a cell shows all that fits but for what is struck out, and not the player's own marks.
 * A cell in which something is struck goes on doing so without Auto-fill.
 * @param {Position} position
 * @param {number} cell
 */
function isAutomatic({ squares, autoFill }, cell) {
  const { marks, struck, pinned } = squares[cell];
  return !(marks & ~struck & ~pinned) && (autoFill || struck !== 0);
}

/**
 * The pencil marks on show in each cell.
 * @param {Position} position
 */
export function notesOf(position) {
  const { rules, squares } = position;
  const digits = digitsOf(position);
  return squares.map(({ digit, marks, struck, pinned }, cell) => {
    const standing = (isAutomatic(position, cell) ? rules.allDigits : marks) & ~struck;
    return digit || !standing ? 0 : standing & (rules.fitting(digits, cell) | (pinned & marks));
  });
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
  const changes = before.squares.map((from, cell) => ({ cell, from, to: after.squares[cell] }))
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

/**
 * Takes marks out of a square, as if they had never been written.
 * @param {Square} square
 */
export function wipeMarks(square, marks = square.marks) {
  for (const set of SETS) square[set] &= ~marks;
}

/**
 * Strikes out a candidate: the player holds it to be false.
 * @param {Position} position
 * @param {Candidate} candidate
 */
export function strike({ squares }, { cell, digit }) {
  squares[cell].marks |= bit(digit);
  squares[cell].struck |= bit(digit);
}

/**
 * Puts a mark that fits on show: as the player's own, unless the cell is automatic.
 * @param {Position} position
 * @param {Candidate} candidate
 */
export function writeMark(position, { cell, digit }) {
  const square = position.squares[cell];
  if (isAutomatic(position, cell)) {
    wipeMarks(square, bit(digit));
  } else {
    square.marks |= bit(digit);
    square.struck &= ~bit(digit);
  }
}

/**
 * Writes a mark, or removes one that is on show. Taking back one's own mark says
 * nothing. Removing one from a full set of candidates strikes it out.
 * @param {Position} position
 * @param {Candidate} candidate
 */
export function toggleMark(position, candidate) {
  const { rules, squares } = position;
  const [{ cell }, mark] = [candidate, bit(candidate.digit)];
  const square = squares[cell];
  const fits = rules.fitting(digitsOf(position), cell) & mark;
  if (notesOf(position)[cell] & mark) {
    // An entered pencil grid has every digit written, and those that it lacks struck out.
    const entered = square.marks === rules.allDigits && (square.struck !== 0 || position.autoFill);
    if (fits && (isAutomatic(position, cell) || entered)) strike(position, candidate);
    else wipeMarks(square, mark);
  } else if (fits) {
    writeMark(position, candidate);
  } else {
    square.marks |= mark;
    square.pinned |= mark;
    square.struck &= ~mark;
  }
}
