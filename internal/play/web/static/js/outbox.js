// The moves of one game that the server has not yet acknowledged. They are sent
// in order, kept across a reload, and retried under their keys, so each counts
// exactly once.

import { asApiError, call } from "./api.js";
import { forBrowser } from "./storage.js";

/** @import { ApiError } from "./api.js" */
/** @import { Edit, Game } from "./types.js" */
/** @typedef {{key: string, kind: string, cells: Edit[]}} Move */

const SEND_TIMEOUT_MS = 8000;
const FIRST_RETRY_MS = 500;
const LAST_RETRY_MS = 4000;

// crypto.randomUUID is missing on plain HTTP, such as a server on the home network.
const newKey = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

export class Outbox {
  /** @type {Move[]} */
  moves;
  #id;
  #onReply;
  #onError;
  /** @type {Promise<ApiError | undefined> | undefined} */
  #sending;
  #retry = 0;
  #delay = FIRST_RETRY_MS;
  #closed = false;

  /**
   * @param {string} id The game's.
   * @param {(game: Game) => void} onReply
   * @param {(error: ApiError, dropped: boolean) => void} onError
   */
  constructor(id, onReply, onError) {
    this.#id = id;
    this.#onReply = onReply;
    this.#onError = onError;
    this.moves = this.#stored();
  }

  /** @returns {Move[]} */
  #stored() {
    return forBrowser.get(`outbox.${this.#id}`, []);
  }

  /**
   * @param {string} kind
   * @param {Edit[]} cells
   */
  add(kind, cells) {
    const move = { key: newKey(), kind, cells };
    this.moves.push(move);
    // Another tab may be keeping moves of its own under the same name.
    forBrowser.set(`outbox.${this.#id}`, [...this.#stored(), move]);
    void this.send();
  }

  #removeFirst() {
    const key = this.moves.shift()?.key;
    const rest = this.#stored().filter((move) => move.key !== key);
    forBrowser.set(`outbox.${this.#id}`, rest.length ? rest : undefined);
  }

  /** Sends what waits, and gives the error that stopped it, if one did. */
  async send() {
    if (this.moves.length && !this.#closed) this.#sending ??= this.#sendAll();
    return this.#sending;
  }

  async #sendAll() {
    clearTimeout(this.#retry);
    try {
      while (this.moves.length && !this.#closed) await this.#sendFirst();
      return undefined;
    } catch (problem) {
      const error = asApiError(problem);
      if (error.passing) {
        this.#retry = setTimeout(() => this.send(), this.#delay);
        this.#delay = Math.min(this.#delay * 2, LAST_RETRY_MS);
      }
      if (!this.#closed) this.#onError(error, false);
      return error;
    } finally {
      this.#sending = undefined;
    }
  }

  async #sendFirst() {
    try {
      const game = await call("POST", `games/${this.#id}/moves`, this.moves[0], SEND_TIMEOUT_MS);
      this.#delay = FIRST_RETRY_MS;
      this.#removeFirst();
      if (!this.#closed) this.#onReply(game);
    } catch (problem) {
      // Only a move that the server has judged and refused is given up.
      const error = asApiError(problem);
      if (error.status !== 400 && error.status !== 409) throw error;
      this.#removeFirst();
      if (!this.#closed) this.#onError(error, true);
    }
  }

  /** Stops sending. What is left goes when the game is next opened. */
  close() {
    this.#closed = true;
    clearTimeout(this.#retry);
  }
}
