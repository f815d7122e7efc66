// One open game: what the server last said of it, the moves on their way, the
// undo history and the clock.

import { call } from "./api.js";
import { History } from "./history.js";
import { outboxOf } from "./outbox.js";
import { apply, digitsOf, moveBetween, positionOf } from "./position.js";
import { Rules, parseGrid } from "./rules.js";

/** @import { ApiError } from "./api.js" */
/** @import { Message } from "./outbox.js" */
/** @import { ClockState, Game, Move, OpenedGame, Position } from "./types.js" */

/**
 * @typedef {object} Listener
 * @property {(before: Game, saved?: Message) => void} changed
 * @property {(error: ApiError, refused: boolean) => void} failed
 */

// Each report's reply also brings the moves that were made on another device.
const REPORT_EVERY_MS = 10_000;
const CLOCK_SLACK_MS = 1500;
// The time is read several times a second, so a gap this long is a sleeping device.
const SLEEP_MS = 120_000;

export class Session {
  /** @type {Game} */
  game;
  rules;
  givens;
  outbox;
  history;
  /** @type {ClockState} */
  clock;
  /** Whether the board is complete, which the page can tell before the server has heard. */
  over = false;
  #listener;
  #elapsed;
  #readAt = performance.now();
  #reports;
  #otherTabs;
  #closed = false;

  /**
   * @param {OpenedGame} game
   * @param {Listener} listener
   */
  constructor(game, listener) {
    this.game = game;
    this.rules = new Rules(game.rules);
    this.givens = parseGrid(game.givens);
    this.history = new History(game.id);
    this.#listener = listener;
    this.outbox = outboxOf(game.id);
    this.outbox.listener = {
      gathered: () => this.#adopt(this.game),
      saved: (reply, message) => this.accept(reply, message),
      failed: listener.failed,
    };
    const unsent = this.outbox.messages.at(-1);
    this.clock = (unsent ? unsent.state : game.clock) === "paused" ? "paused" : "away";
    this.#elapsed = unsent?.elapsed_ms ?? game.elapsed_ms;
    this.#noticeEnd();
    this.#otherTabs = new BroadcastChannel(`ninefold.${game.id}`);
    this.#otherTabs.onmessage = ({ data }) => this.#adopt(data);
    this.#reports = setInterval(() => {
      void this.outbox.send();
      if (this.clock === "running") this.#report();
    }, REPORT_EVERY_MS);
  }

  close() {
    this.#closed = true;
    this.stepAway();
    clearInterval(this.#reports);
    this.outbox.listener = undefined;
    this.#otherTabs.close();
  }

  /** The board as the player sees it, with the unsent moves on it. */
  position() {
    const position = positionOf(this.rules, this.game);
    if (!this.game.completed) for (const message of this.outbox.messages) apply(position, message);
    return position;
  }

  digits() {
    return digitsOf(this.position());
  }

  /**
   * Takes a reply of the server, and passes it to other tabs with this game.
   * @param {Game} game
   * @param {Message} [saved] What it is the reply to.
   */
  accept(game, saved) {
    if (this.#closed) return;
    this.#adopt(game, saved);
    this.#otherTabs.postMessage(game);
  }

  /**
   * @param {Game} game
   * @param {Message} [saved]
   */
  #adopt(game, saved) {
    const before = this.game;
    // Replies can overtake each other.
    if (game.moves > before.moves || (game.moves === before.moves && game.hints >= before.hints)) this.game = game;
    // The time never runs back. It jumps ahead after play elsewhere.
    const ahead = game.elapsed_ms > this.elapsed() + CLOCK_SLACK_MS;
    if (ahead && (saved || !this.outbox.messages.length)) this.#elapsed = game.elapsed_ms;
    this.#noticeEnd();
    this.#listener.changed(before, saved);
  }

  #noticeEnd() {
    this.elapsed();
    this.over = this.game.completed || this.rules.isSolved(this.digits());
  }

  /**
   * Asks the server something about the board, once it has all the moves.
   * @param {"hint" | "check" | "solve"} question
   * @param {object} [body]
   */
  async ask(question, body) {
    const error = await this.outbox.send();
    if (error) throw error;
    const reply = await call("POST", `games/${this.game.id}/${question}`, body);
    this.accept(reply.game ?? reply);
    return reply;
  }

  /**
   * Makes one move, which one undo takes back.
   * @param {string} kind
   * @param {(position: Position) => void} change
   */
  move(kind, change) {
    const after = this.position();
    change(after);
    const move = moveBetween(this.position(), after);
    if (!move) return;
    this.history.add(move);
    this.#play(kind, move);
  }

  /**
   * Steps back or forward, and returns the move that this made.
   * @param {"undo" | "redo"} kind
   */
  step(kind) {
    const move = this.history.step(kind);
    if (move) this.#play(kind, move);
    return move;
  }

  /**
   * @param {string} kind
   * @param {Move} move
   */
  #play(kind, move) {
    this.outbox.add({ ...move, kind, elapsed_ms: this.elapsed() });
    this.#noticeEnd();
    this.#listener.changed(this.game);
  }

  /** Brings the time at the board up to now, and returns it in milliseconds. */
  elapsed() {
    const gap = performance.now() - this.#readAt;
    this.#readAt += gap;
    if (this.clock === "running" && !this.over && gap < SLEEP_MS) this.#elapsed += gap;
    return this.game.completed ? this.game.elapsed_ms : Math.floor(this.#elapsed);
  }

  /** @param {ClockState} state */
  setClock(state) {
    if (state === this.clock) return;
    this.elapsed();
    this.clock = state;
    this.#report();
  }

  /** Stops a running clock until the player looks again. */
  stepAway() {
    if (this.clock === "running") this.setClock("away");
  }

  #report() {
    if (!this.over) this.outbox.add({ state: this.clock, elapsed_ms: this.elapsed() });
  }
}
