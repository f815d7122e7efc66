// What the server has not yet acknowledged of a game: moves, and reports of the
// clock. They are sent in order, kept across a reload, and retried under their
// keys, so each counts exactly once. They go on being sent after the player has
// left the game.

import { asApiError, call } from "./api.js";
import { forBrowser } from "./storage.js";

/** @import { ApiError } from "./api.js" */
/** @import { ClockState, Game, Move } from "./types.js" */

/**
 * A report of the clock has a state, and a move has none.
 * @typedef {Partial<Move> & {key: string, kind?: string, state?: ClockState, elapsed_ms?: number}} Message
 */

/**
 * @typedef {object} Listener
 * @property {(game: Game, message: Message) => void} saved
 * @property {(error: ApiError, refused: boolean) => void} failed Refused says that a move was given up.
 */

const SEND_TIMEOUT_MS = 8000;
const FIRST_RETRY_MS = 500;
const LAST_RETRY_MS = 4000;

// crypto.randomUUID is missing on plain HTTP, such as a server on the home network.
const newKey = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

class Outbox {
  /** @type {Message[]} */
  messages;
  /** @type {Listener | undefined} */
  listener;
  #id;
  /** @type {Promise<ApiError | undefined> | undefined} */
  #sending;
  #retry = 0;
  #delay = FIRST_RETRY_MS;

  /** @param {string} id The game's. */
  constructor(id) {
    this.#id = id;
    this.messages = this.#stored();
  }

  get hasMoves() {
    return this.messages.some((message) => !message.state);
  }

  /** @returns {Message[]} */
  #stored() {
    return forBrowser.get(`outbox.${this.#id}`, []);
  }

  /** @param {(messages: Message[]) => Message[]} change */
  #update(change) {
    this.messages = change(this.messages);
    // Another tab may be keeping messages of its own under the same name.
    const stored = change(this.#stored());
    forBrowser.set(`outbox.${this.#id}`, stored.length ? stored : undefined);
  }

  /** @param {Omit<Message, "key">} content */
  add(content) {
    const message = { ...content, key: newKey() };
    // Every message carries the time, so it outdates the reports before it.
    this.#update((messages) => [...messages.filter(({ state }) => !state), message]);
    void this.send();
  }

  /** Sends what waits, and gives the error that stopped it, if one did. */
  async send() {
    if (this.messages.length) this.#sending ??= this.#sendInOrder();
    return this.#sending;
  }

  async #sendInOrder() {
    clearTimeout(this.#retry);
    try {
      while (this.messages.length) await this.#sendOne(this.messages[0]);
      return undefined;
    } catch (problem) {
      const error = asApiError(problem);
      if (error.passing) {
        this.#retry = setTimeout(() => this.send(), this.#delay);
        this.#delay = Math.min(this.#delay * 2, LAST_RETRY_MS);
      }
      this.listener?.failed(error, false);
      return error;
    } finally {
      this.#sending = undefined;
    }
  }

  /** @param {Message} message */
  async #sendOne(message) {
    const remove = () => this.#update((messages) => messages.filter(({ key }) => key !== message.key));
    try {
      const route = message.state ? "clock" : "moves";
      const game = await call("POST", `games/${this.#id}/${route}`, message, SEND_TIMEOUT_MS);
      this.#delay = FIRST_RETRY_MS;
      remove();
      this.listener?.saved(game, message);
    } catch (problem) {
      // A move waits for its player to log in again. Only one that the server
      // has judged and refused is given up.
      const error = asApiError(problem);
      const refused = error.status === 400 || error.status === 409;
      if (!refused && (error.passing || !message.state)) throw error;
      remove();
      this.listener?.failed(error, refused);
    }
  }
}

/** @type {Map<string, Outbox>} */
const outboxes = new Map();

/** @param {string} id A game's. */
export function outboxOf(id) {
  const outbox = outboxes.get(id) ?? new Outbox(id);
  outboxes.set(id, outbox);
  return outbox;
}

/** Sends what waits of every game, also from earlier visits. */
export async function sendEverything() {
  for (const id of forBrowser.names("outbox.")) outboxOf(id);
  await Promise.all([...outboxes.values()].map((outbox) => outbox.send()));
}
