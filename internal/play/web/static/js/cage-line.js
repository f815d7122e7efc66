// The line under a killer's board, which gives the combinations of the selected cage.

import { fill, html } from "./dom.js";
import { plural } from "./format.js";
import { symbolOf, symbolsIn } from "./rules.js";

/** @import { Rules } from "./rules.js" */
/** @import { Cage } from "./types.js" */

const MOST_SHOWN = 40;

/**
 * The open combinations come first, and the rest are struck through.
 * @param {Rules} rules
 * @param {number[]} digits
 * @param {Cage} cage
 */
function describe(rules, digits, cage) {
  const size = plural(cage.cells.length, "cell");
  if (!cage.sum) return [html("b", {}, `${size} that differ`), " "];
  const all = rules.combinations(digits, cage).sort((a, b) => Number(b.open) - Number(a.open));
  const shown = all.slice(0, MOST_SHOWN).flatMap(({ set, open }) =>
    [html(open ? "span" : "del", {}, symbolsIn(set).join("")), " "]);
  const more = all.length > MOST_SHOWN && `and ${all.length - MOST_SHOWN} more `;
  return [html("b", {}, `${cage.sum} in ${size}:`), " ", ...shown, more];
}

/**
 * @param {HTMLElement} line
 * @param {Rules} rules
 * @param {number[]} digits
 * @param {number | undefined} cell The selected one, if it is on show.
 */
export function showCage(line, rules, digits, cell) {
  line.hidden = !rules.cages.length;
  const parts = cell === undefined ? [] : rules.cagesOf(cell).flatMap((cage) => describe(rules, digits, cage));
  const letters = rules.digits.slice(9).map((digit) => `${symbolOf(digit)} = ${digit}`);
  const before = line.textContent;
  fill(line, ...parts, parts.length > 0 && letters.length > 0 && `(${letters.join(", ")})`);
  // On a phone the line scrolls sideways.
  if (line.textContent !== before) line.scrollLeft = 0;
}
