// What Undo and Redo can do in one game. Each tab has its own, so that it takes
// back only its own moves, and a new tab inherits the last that was saved.

import { reverse } from "./position.js";
import { forBrowser, forTab } from "./storage.js";

/** @import { Move } from "./types.js" */

const KEPT_MOVES = 500;
const KEPT_GAMES = 20;

/** Keeps the histories of some games, and drops the rest. */
export function keepHistories(/** @type {string[]} */ ids) {
  for (const storage of [forTab, forBrowser]) {
    for (const id of storage.names("history.")) {
      if (!ids.includes(id)) storage.set(`history.${id}`, undefined);
    }
  }
  forBrowser.set("histories", ids);
}

export class History {
  /** @type {{undo: Move[], redo: Move[]}} The next of each is its last. */
  #moves;
  #id;

  /** @param {string} id The game's. */
  constructor(id) {
    this.#id = id;
    this.#moves = forTab.get(`history.${id}`, forBrowser.get(`history.${id}`, { undo: [], redo: [] }));
  }

  /** @param {"undo" | "redo"} kind */
  can(kind) {
    return this.#moves[kind].length > 0;
  }

  /** @param {Move} move One that the player has just made. */
  add(move) {
    this.#moves.undo.push(reverse(move));
    this.#moves.redo = [];
    this.#save();
  }

  /**
   * Returns the move that steps back or forward, if there is one.
   * @param {"undo" | "redo"} kind
   */
  step(kind) {
    const move = this.#moves[kind].pop();
    if (move) this.#moves[kind === "undo" ? "redo" : "undo"].push(reverse(move));
    this.#save();
    return move;
  }

  #save() {
    const others = forBrowser.get("histories", /** @type {string[]} */ ([])).filter((id) => id !== this.#id);
    keepHistories([...others, this.#id].slice(-KEPT_GAMES));
    const kept = { undo: this.#moves.undo.slice(-KEPT_MOVES), redo: this.#moves.redo };
    for (const storage of [forTab, forBrowser]) storage.set(`history.${this.#id}`, kept);
  }
}
