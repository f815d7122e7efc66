// The choice of a kind of puzzle and a band, among those that the server has.

import { asApiError, call } from "./api.js";
import { field, fill, html } from "./dom.js";
import { BANDS, BAND_OPTIONS, capital, kindName } from "./format.js";
import { forBrowser } from "./storage.js";

/** @import { Shelf } from "./types.js" */

const [kindField, bandField] = [field("kind"), field("band")];

/** @type {Shelf[]} */
let shelves = [];

/** What New puzzle and Daily would deal. */
export const chosen = () => ({ kind: kindField.value, band: bandField.value });

/** Classic, the kinds that the server has, and any others that are named. */
export const kindsOnOffer = (/** @type {string[]} */ ...others) =>
  [...new Set(["classic", ...shelves.map(({ kind }) => kind), ...others])];

/** @param {string[]} kinds */
const kindOptions = (kinds) => kinds.map((value) => html("option", { value }, capital(kindName(value))));

/**
 * A list to choose a kind from, unless all is classic.
 * @param {string[]} kinds
 * @param {string} kind
 * @param {(kind: string) => unknown} onChoose
 */
export function kindSelect(kinds, kind, onChoose) {
  const select = html("select", { "aria-label": "Kind of puzzle" }, ...kindOptions(kinds));
  select.value = kind;
  select.addEventListener("change", () => onChoose(select.value));
  return kinds.some((name) => name !== "classic") && select;
}

/**
 * A variant offers only the bands that it has.
 * @param {string} kind
 */
export function bandsOnOffer(kind) {
  const counts = shelves.find((shelf) => shelf.kind === kind)?.bands;
  return BANDS.filter((name) => kind === "classic" || !counts || counts[name]);
}

/**
 * Sets both lists.
 * @param {{kind: string, band: string}} choice
 */
export function choose({ kind, band }) {
  const kinds = kindsOnOffer(kind);
  // Filling a list would close it under the player's finger.
  if (String(kinds) !== kindField.dataset.kinds) fill(kindField, ...kindOptions(kinds));
  kindField.dataset.kinds = String(kinds);
  kindField.value = kind;
  kindField.hidden = kinds.length === 1;
  const offered = bandsOnOffer(kind);
  for (const option of bandField.querySelectorAll("option")) option.disabled = !offered.includes(option.value);
  bandField.value = offered.findLast((name) => BANDS.indexOf(name) <= BANDS.indexOf(band)) ?? offered[0];
}

/** Learns what the server has now, and returns it. A failure leaves the lists as they are. */
export async function loadShelves() {
  shelves = await call("GET", "kinds").then(({ kinds }) => kinds, (problem) => asApiError(problem) && shelves);
  choose(chosen());
  return shelves;
}

fill(bandField, ...BAND_OPTIONS.map(([value, name]) => html("option", { value }, name)));
choose({ kind: forBrowser.get("kind", "classic"), band: forBrowser.get("band", BANDS[0]) });

for (const select of [kindField, bandField]) {
  select.addEventListener("change", () => {
    choose(chosen());
    for (const [name, value] of Object.entries(chosen())) forBrowser.set(name, value);
  });
}
