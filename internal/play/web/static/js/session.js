// One open game: what the server last said of it, the moves on their way, the
// undo history and the clock.

import { asApiError, call } from "./api.js";
import { Outbox } from "./outbox.js";
import { applyEdits, editsBetween, parseGrid } from "./rules.js";
import { forBrowser } from "./storage.js";

/** @import { ApiError } from "./api.js" */
/** @import { ClockState, Edit, Game, Position } from "./types.js" */
/** @typedef {{undo: Edit[], redo: Edit[]}} Step */

/**
 * @typedef {object} Listener
 * @property {(before: Game) => void} changed
 * @property {(error: ApiError, dropped: boolean) => void} failed
 */

const KEPT_STEPS = 500; // across a reload
const HEARTBEAT_MS = 10_000;
const CLOCK_SLACK_MS = 1500;

export class Session {
  game;
  givens;
  outbox;
  /** @type {ClockState} */
  clock;
  /** @type {{id: string, done: Step[], undone: Step[]}} */
  history;
  #listener;
  #elapsed;
  #since = performance.now();
  #heartbeat;
  #otherTabs;
  #closed = false;

  /**
   * @param {Game} game
   * @param {Listener} listener
   */
  constructor(game, listener) {
    this.game = game;
    this.givens = parseGrid(game.puzzle);
    this.clock = game.clock === "paused" ? "paused" : "away";
    this.#elapsed = game.elapsed_ms;
    this.#listener = listener;
    const fresh = { id: game.id, done: [], undone: [] };
    const kept = forBrowser.get("history", fresh);
    this.history = kept.id === game.id ? kept : fresh;
    this.outbox = new Outbox(game.id, (reply) => this.accept(reply), listener.failed);
    this.#otherTabs = new BroadcastChannel(`ninefold.${game.id}`);
    this.#otherTabs.onmessage = ({ data }) => this.#adopt(data);
    this.#heartbeat = setInterval(() => this.clock === "running" && this.#sendClock(), HEARTBEAT_MS);
  }

  close() {
    this.#closed = true;
    if (this.clock === "running") this.setClock("away");
    clearInterval(this.#heartbeat);
    this.outbox.close();
    this.#otherTabs.close();
  }

  /**
   * The board as the player sees it, with the unsent moves on it.
   * @returns {Position}
   */
  position() {
    const position = { digits: parseGrid(this.game.board), notes: [...this.game.notes] };
    if (!this.game.completed) for (const move of this.outbox.moves) applyEdits(position, move.cells);
    return position;
  }

  /**
   * Takes a reply of the server, and passes it to other tabs with this game.
   * @param {Game} game
   */
  accept(game) {
    if (this.#closed) return;
    this.#otherTabs.postMessage(game);
    this.#adopt(game);
  }

  /** @param {Game} game */
  #adopt(game) {
    const before = this.game;
    // Replies can overtake each other.
    if (game.moves > before.moves || (game.moves === before.moves && game.hints >= before.hints)) {
      this.game = game;
      if (Math.abs(game.elapsed_ms - this.elapsed()) > CLOCK_SLACK_MS) this.#restart(game.elapsed_ms);
    }
    this.#listener.changed(before);
  }

  /**
   * Asks the server something about the board, once it has all the moves.
   * @param {"hint" | "check" | "solve"} question
   */
  async ask(question) {
    const error = await this.outbox.send();
    if (error) throw error;
    const reply = await call("POST", `games/${this.game.id}/${question}`);
    this.accept(reply.game ?? reply);
    return reply;
  }

  /**
   * Makes one move, which one undo takes back.
   * @param {string} kind
   * @param {(position: Position) => void} change
   */
  move(kind, change) {
    const [before, after] = [this.position(), this.position()];
    change(after);
    const redo = editsBetween(before, after);
    if (!redo.length) return;
    this.history.done.push({ redo, undo: editsBetween(after, before) });
    this.history.undone = [];
    this.#play(kind, redo);
  }

  /**
   * Steps back or forward, and returns the edits that this made.
   * @param {"undo" | "redo"} kind
   */
  step(kind) {
    const { done, undone } = this.history;
    const [from, to] = kind === "undo" ? [done, undone] : [undone, done];
    const step = from.pop();
    if (!step) return [];
    to.push(step);
    this.#play(kind, step[kind]);
    return step[kind];
  }

  /**
   * @param {string} kind
   * @param {Edit[]} edits
   */
  #play(kind, edits) {
    forBrowser.set("history", { ...this.history, done: this.history.done.slice(-KEPT_STEPS) });
    this.outbox.add(kind, edits);
    this.#listener.changed(this.game);
  }

  elapsed() {
    if (this.game.completed) return this.game.elapsed_ms;
    return this.#elapsed + (this.clock === "running" ? performance.now() - this.#since : 0);
  }

  /** @param {number} elapsed */
  #restart(elapsed) {
    this.#elapsed = elapsed;
    this.#since = performance.now();
  }

  /** @param {ClockState} state */
  setClock(state) {
    if (state === this.clock) return;
    this.#restart(this.elapsed());
    this.clock = state;
    void this.#sendClock();
  }

  /** Every reply also brings the moves that were made on another device. */
  async #sendClock() {
    // A move starts the server's clock, so a pause must come after the last one.
    if (this.clock === "paused") await this.outbox.send();
    if (this.game.completed) return;
    try {
      this.accept(await call("POST", `games/${this.game.id}/clock`, { state: this.clock }));
    } catch (problem) {
      const error = asApiError(problem);
      if (!error.passing && !this.#closed) this.#listener.failed(error, false);
    }
  }
}
