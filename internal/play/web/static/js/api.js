// Calls to the server.

import { sentence } from "./format.js";

const TIMEOUT_MS = 60_000;
const PROBE_EVERY_MS = 2000;
const SLOW_MS = 700;

export const UNREACHABLE = "The server cannot be reached.";

/** An error whose message can be shown. Its status is 0 if no reply came. */
export class ApiError extends Error {
  /**
   * @param {number} status
   * @param {string} message
   */
  constructor(status, message) {
    super(message);
    this.status = status;
  }

  /** Whether the same request may succeed later. */
  get passing() {
    return [0, 408, 429].includes(this.status) || this.status >= 500;
  }
}

let probing = false;

/** Asks until the server answers again, and then sends the event "serverback". */
async function awaitServer() {
  if (probing) return;
  probing = true;
  do await new Promise((resolve) => setTimeout(resolve, PROBE_EVERY_MS));
  while (!(await request("GET", "me", undefined, 5 * PROBE_EVERY_MS).catch(() => false)));
  probing = false;
  dispatchEvent(new Event("serverback"));
}

/**
 * @param {string} method
 * @param {string} path
 * @param {object | undefined} body
 * @param {number} timeout
 */
async function request(method, path, body, timeout) {
  const unreachable = () => Promise.reject(new ApiError(0, UNREACHABLE));
  const response = await fetch(`api/${path}`, {
    method,
    headers: body && { "Content-Type": "application/json" },
    body: body && JSON.stringify(body),
    // A last move, or the stop of the clock, must outlive a closing tab.
    keepalive: /\/(moves|clock)$/.test(path),
    signal: AbortSignal.timeout(timeout),
  }).catch(unreachable);
  // A reply that is not JSON comes from a proxy or a captive portal.
  const reply = await response.json().catch(unreachable);
  if (!response.ok) throw new ApiError(response.status, sentence(String(reply.error ?? "the request failed")));
  return reply;
}

/** @type {Set<unknown>} The calls that have taken long, and are not over. */
const slowCalls = new Set();

const reportWaiting = () => dispatchEvent(new Event(slowCalls.size ? "serverslow" : "serverprompt"));

/**
 * @param {"GET" | "POST" | "DELETE"} method
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<any>}
 */
export async function call(method, path, body, timeout = TIMEOUT_MS) {
  const slow = setTimeout(() => slowCalls.add(slow) && reportWaiting(), SLOW_MS);
  try {
    return await request(method, path, body, timeout);
  } catch (problem) {
    if (asApiError(problem).passing) void awaitServer();
    throw problem;
  } finally {
    clearTimeout(slow);
    if (slowCalls.delete(slow)) reportWaiting();
  }
}

/**
 * Returns a failed call's error. Anything else is a bug, and is thrown on.
 * @param {unknown} error
 */
export function asApiError(error) {
  if (error instanceof ApiError) return error;
  throw error;
}
