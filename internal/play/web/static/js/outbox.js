// What the server has not yet acknowledged of a game: moves, and reports of the
// clock. They are sent in order, kept across a reload, and retried under their
// keys, so each counts exactly once. They go on being sent after the player has
// left the game, and by any tab, since the one that made them may be closed.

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
 * @property {() => void} gathered
 * @property {(game: Game, message: Message) => void} saved
 * @property {(error: ApiError, refused: boolean) => void} failed Refused says that a move was given up.
 */

const SEND_TIMEOUT_MS = 8000;
const FIRST_RETRY_MS = 500;
const LAST_RETRY_MS = 4000;

let lastStamp = 0;

/** Keys sort in the order of their making. */
function newKey() {
  lastStamp = Math.max(Date.now(), lastStamp + 1);
  // crypto.randomUUID is missing on plain HTTP, such as a server on the home network.
  return [lastStamp, ...crypto.getRandomValues(new Uint32Array(2))].join("-");
}

class Outbox {
  /** @type {Message[]} */
  messages = [];
  /** @type {Listener | undefined} */
  listener;
  #id;
  /** @type {Map<string, string>} By a message's key, the name that it is stored under. */
  #places = new Map();
  /** @type {Promise<ApiError | undefined> | undefined} */
  #sending;
  #retry = 0;
  #delay = FIRST_RETRY_MS;

  /** @param {string} id The game's. */
  constructor(id) {
    this.#id = id;
    this.#gather();
  }

  get hasMoves() {
    return this.messages.some((message) => !message.state);
  }

  /** Takes on what other tabs, open or closed, have stored. */
  #gather() {
    for (const place of forBrowser.names("outbox.").filter((name) => name.split(".")[0] === this.#id).sort()) {
      for (const message of this.#storedAt(place).filter(({ key }) => !this.#places.has(key))) {
        this.#places.set(message.key, place);
        this.messages.push(message);
      }
    }
  }

  /**
   * @param {string | undefined} place
   * @returns {Message[]}
   */
  #storedAt(place) {
    return forBrowser.get(`outbox.${place}`, []);
  }

  /** @param {Message} message */
  #remove({ key }) {
    const place = this.#places.get(key);
    const others = (/** @type {Message[]} */ messages) => messages.filter((message) => message.key !== key);
    const left = others(this.#storedAt(place));
    this.messages = others(this.messages);
    forBrowser.set(`outbox.${place}`, left.length ? left : undefined);
  }

  /** @param {Omit<Message, "key">} content */
  add(content) {
    // Every message carries the time, so it outdates the reports before it.
    for (const report of this.messages.filter(({ state }) => state)) this.#remove(report);
    const message = { ...content, key: newKey() };
    // A name of its own, so that no two tabs write over each other.
    const place = `${this.#id}.${message.key}`;
    this.#places.set(message.key, place);
    this.messages.push(message);
    forBrowser.set(`outbox.${place}`, [message]);
    this.#sending ??= this.#sendInOrder();
  }

  /** Sends what waits, and gives the error that stopped it, if one did. */
  async send() {
    const known = this.messages.length;
    this.#gather();
    if (this.messages.length > known) this.listener?.gathered();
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
    try {
      const route = message.state ? "clock" : "moves";
      const game = await call("POST", `games/${this.#id}/${route}`, message, SEND_TIMEOUT_MS);
      this.#delay = FIRST_RETRY_MS;
      this.#remove(message);
      this.listener?.saved(game, message);
    } catch (problem) {
      // A move waits for its player to log in again. Only one that the server
      // has judged and refused is given up.
      const error = asApiError(problem);
      const refused = error.status === 400 || error.status === 409;
      if (!refused && (error.passing || !message.state)) throw error;
      this.#remove(message);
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

/** Sends what waits of every game, also from earlier visits, and returns whether every move is saved. */
export async function sendEverything() {
  for (const name of forBrowser.names("outbox.")) outboxOf(name.split(".")[0]);
  await Promise.all([...outboxes.values()].map((outbox) => outbox.send()));
  return ![...outboxes.values()].some((outbox) => outbox.hasMoves);
}
