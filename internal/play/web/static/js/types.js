// The shapes of the server's replies, which docs/play.md describes.
// A set of digits is a number, with bit 0 for the digit 1.

/**
 * @typedef {object} Game
 * @property {string} id
 * @property {string} puzzle
 * @property {string} board
 * @property {number[]} notes
 * @property {string} band
 * @property {number} er
 * @property {boolean} er_exact
 * @property {"dealt" | "daily" | "own"} source
 * @property {string} [day]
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
/** @typedef {{cell: number, digit: number, notes: number}} Edit */
/** @typedef {{digits: number[], notes: number[]}} Position */

/**
 * @typedef {object} Drawing
 * @property {{house: number, role: string}[]} [houses]
 * @property {{cell: number, role: string}[]} [cells]
 * @property {(Candidate & {role: string})[]} [candidates]
 * @property {{from: Candidate, to: Candidate, strong: boolean}[]} [links]
 */

/**
 * @typedef {object} Hint
 * @property {number} level
 * @property {number} levels
 * @property {"mistake" | "step" | "solved" | "reveal"} kind
 * @property {string} title
 * @property {string} text
 * @property {Drawing} [drawing]
 * @property {Candidate} [placement]
 * @property {Candidate[]} [eliminations]
 * @property {Edit[]} [rewind]
 * @property {Game} game
 */

/** @typedef {{state: "registered" | "guest" | "ended" | "none", username?: string, game?: string}} Identity */

/**
 * @typedef {object} Summary
 * @property {string} id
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
 * @property {BandStats[]} bands
 * @property {Summary[]} recent
 */

/** @typedef {{rank: number, username: string, time_ms: number, mistakes: number, completed_at: number, you: boolean}} Entry */

/**
 * @typedef {object} Technique
 * @property {string} id
 * @property {string} name
 * @property {string} band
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
 */

/** @typedef {{right: boolean, text: string, drawing?: Drawing}} Verdict */

export {};
