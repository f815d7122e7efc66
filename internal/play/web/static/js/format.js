// Numbers and names as a player reads them.

export const BANDS = ["easy", "medium", "hard", "expert", "extreme"];

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string} text */
export const sentence = (text) => capital(text) + (/[.?!]$/.test(text) ? "" : ".");

/**
 * "6×6 jigsaw".
 * @param {string} kind
 */
export const kindName = (kind) => kind.replace(/(\d)x/, "$1×").replaceAll("+", " ");

/**
 * "easy", or "hard killer".
 * @param {{kind: string, band: string}} puzzle
 */
export const shelfName = ({ kind, band }) => (kind === "classic" ? band : `${band} ${kindName(kind)}`);

/**
 * "Mar 10".
 * @param {string} day Such as 2026-03-10.
 */
export const dayName = (day) => shortDate(Date.parse(`${day}T12:00`));

export const BAND_OPTIONS = BANDS.map((band) => [band, capital(band)]);

/**
 * @param {number} count
 * @param {string} noun
 */
export const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/**
 * "4:07", or "1:04:07".
 * @param {number} ms
 */
export function duration(ms) {
  const seconds = Math.floor(ms / 1000);
  const two = (/** @type {number} */ n) => String(n % 60).padStart(2, "0");
  const minutes = Math.floor(seconds / 60);
  return minutes < 60 ? `${minutes}:${two(seconds)}` : `${Math.floor(minutes / 60)}:${two(minutes)}:${two(seconds)}`;
}

/** @param {number} ms Since 1970. */
export const shortDate = (ms) => new Date(ms).toLocaleDateString("en", { day: "numeric", month: "short" });

/**
 * "1, 4 and 7".
 * @param {(string | number)[]} items
 */
export const list = (items) => new Intl.ListFormat("en-GB").format(items.map(String));
