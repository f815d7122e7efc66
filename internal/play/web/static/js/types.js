// The shapes of the server's replies, which docs/reference/routes.md describes.
// A set of digits is a number, with bit 0 for the digit 1.

/** @import { Rules } from "./rules.js" */

/** @typedef {{sum: number, cells: number[]}} Cage A sum of 0 is none. */

/**
 * @typedef {object} Layout
 * @property {string} kind
 * @property {number} side
 * @property {{type: string, name: string, cells: number[]}[]} houses
 * @property {Cage[]} [cages]
 * @property {number[][]} [apart] Pairs of cells that differ, but share no house or cage.
 * @property {string[]} [text] A sentence for each rule.
 * @property {string} [line] A variant's one line of text, without givens.
 */

/** @typedef {{kind: string, bands: Record<string, number>}} Shelf */

/**
 * @typedef {object} SavedPosition
 * @property {string} board
 * @property {number[]} notes
 * @property {number[]} covered
 * @property {number[]} struck
 * @property {boolean} auto_fill
 */

/** @typedef {SavedPosition & GameFacts} Game */
/** @typedef {Game & {rules: Layout}} OpenedGame */

/**
 * @typedef {object} GameFacts
 * @property {string} id
 * @property {string} puzzle
 * @property {string} givens
 * @property {string} kind
 * @property {string} band
 * @property {number} [er]
 * @property {boolean} er_exact
 * @property {"dealt" | "daily" | "own"} source
 * @property {string} [day]
 * @property {string} today
 * @property {number} moves
 * @property {number} mistakes
 * @property {number} hints
 * @property {number} elapsed_ms
 * @property {ClockState} clock
 * @property {boolean} completed
 * @property {boolean} revealed
 * @property {"own" | "seen" | "hints" | "revealed"} [unranked]
 */

/** @typedef {"running" | "away" | "paused"} ClockState */
/** @typedef {{cell: number, digit: number}} Candidate */

/**
 * @typedef {object} Square
 * @property {number} digit
 * @property {number} marks All the pencil marks that were written.
 * @property {number} struck Of those, the ones struck out.
 * @property {number} pinned And the ones written in spite of a clash, which show.
 */

/** @typedef {{rules: Rules, squares: Square[], autoFill: boolean}} Position */
/** @typedef {{changes: {cell: number, from: Square, to: Square}[], auto_fill?: boolean}} Move */

/**
 * @typedef {object} Link
 * @property {Candidate} from
 * @property {Candidate} to
 * @property {boolean} strong
 * @property {number[]} [fromCells] If that end is a group.
 * @property {number[]} [toCells]
 * @property {boolean} [plain] It has no direction.
 * @property {boolean} [faint] The player has stepped past it.
 */

/**
 * @typedef {object} Drawing
 * @property {{house: number, role: string}[]} [houses]
 * @property {{cage: number, role: string}[]} [cages]
 * @property {{cell: number, role: string}[]} [cells]
 * @property {(Candidate & {role: string})[]} [candidates]
 * @property {Link[]} [links]
 * @property {{cells: number[], digit: number, role: string}[]} [groups]
 * @property {{label: string, cells: number[], digits?: number[]}[]} [sets]
 */

/**
 * @typedef {object} Explanation
 * @property {string} text
 * @property {Drawing} [drawing]
 * @property {{text: string, drawing: Drawing}[]} [frames] What each line of a chain adds to the drawing.
 */

/** @typedef {Explanation & HintFacts} Hint */

/**
 * @typedef {object} HintFacts
 * @property {number} level
 * @property {number} levels
 * @property {"mistake" | "step" | "solved" | "reveal"} kind
 * @property {string} title
 * @property {Candidate} [placement]
 * @property {Candidate[]} [eliminations]
 * @property {Candidate[]} [lost]
 * @property {SavedPosition} [rewind_to]
 * @property {Game} game
 */

/** @typedef {{state: "registered" | "guest" | "ended" | "none", username?: string, game?: string}} Identity */

/**
 * @typedef {object} Summary
 * @property {string} id
 * @property {string} kind
 * @property {string} band
 * @property {string} source
 * @property {number} at
 * @property {number} elapsed_ms
 * @property {number} mistakes
 * @property {number} hints
 * @property {boolean} completed
 * @property {boolean} revealed
 */

/**
 * @typedef {object} BandStats
 * @property {string} band
 * @property {number} started
 * @property {number} solved
 * @property {number} best_ms
 * @property {number} median_ms
 * @property {number} mistakes
 * @property {number} hints
 * @property {Summary[]} latest
 */

/**
 * @typedef {object} Stats
 * @property {number} solved
 * @property {number} played_ms
 * @property {number} streak
 * @property {number} longest_streak
 * @property {string} today
 * @property {Record<string, number>} days
 * @property {string[]} kinds
 * @property {BandStats[]} bands
 * @property {Summary[]} recent
 * @property {Summary[]} unfinished
 */

/**
 * @typedef {object} Entry
 * @property {number} rank
 * @property {string} username
 * @property {number} time_ms
 * @property {number} mistakes
 * @property {number} completed_at
 * @property {boolean} you
 */

/**
 * @typedef {object} Reading
 * @property {string} puzzle
 * @property {string} givens
 * @property {Layout} rules
 * @property {number} clues
 * @property {string} [problem]
 * @property {SavedPosition} [position]
 * @property {number[]} [unsettled]
 * @property {number[]} [suspects]
 */

/**
 * @typedef {object} Technique
 * @property {string} id
 * @property {string} name
 * @property {string} family
 * @property {string} kind
 * @property {string} text
 * @property {number} puzzles
 * @property {number} hints
 * @property {number} practised
 * @property {boolean} suggested
 */

/**
 * @typedef {object} Exercise
 * @property {string} id
 * @property {string} name
 * @property {string} lesson
 * @property {string} task
 * @property {boolean} places Whether the answer is a digit to place, or else candidates to remove.
 * @property {boolean} pencil Whether the candidates are on show.
 * @property {string} puzzle
 * @property {string} board
 * @property {number[]} candidates
 * @property {string} technique
 * @property {Layout} rules
 * @property {"right" | "shown"} [outcome]
 * @property {{placement?: Candidate, eliminations?: Candidate[]}} [answer] The one that was right.
 */

/** @typedef {Explanation & {right: boolean, wrong?: Candidate[]}} Verdict */

export {};
