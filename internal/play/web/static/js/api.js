// Calls to the server.

import { sentence } from "./format.js";

const TIMEOUT_MS = 60_000;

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

/**
 * @param {"GET" | "POST" | "DELETE"} method
 * @param {string} path
 * @param {object} [body]
 * @param {number} [timeout]
 * @returns {Promise<any>}
 */
export async function call(method, path, body, timeout = TIMEOUT_MS) {
  const unreachable = () => new ApiError(0, "The server cannot be reached.");
  const response = await fetch(`api/${path}`, {
    method,
    headers: body && { "Content-Type": "application/json" },
    body: body && JSON.stringify(body),
    // A last move, or the stop of the clock, must outlive a closing tab.
    keepalive: /\/(moves|clock)$/.test(path),
    signal: AbortSignal.timeout(timeout),
  }).catch(() => {
    throw unreachable();
  });
  // A reply that is not JSON comes from a proxy or a captive portal.
  const reply = await response.json().catch(() => {
    throw unreachable();
  });
  if (!response.ok) throw new ApiError(response.status, sentence(String(reply.error ?? "the request failed")));
  return reply;
}

/**
 * Returns a failed call's error. Anything else is a bug, and is thrown on.
 * @param {unknown} error
 */
export function asApiError(error) {
  if (error instanceof ApiError) return error;
  throw error;
}
