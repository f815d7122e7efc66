// The leaderboard page.

import { asApiError, call } from "./api.js";
import { bandsOnOffer, chosen, kindSelect, kindsOnOffer, loadShelves } from "./choice.js";
import { byId, fill, html, segments, table } from "./dom.js";
import { BAND_OPTIONS, duration, shelfName, shortDate } from "./format.js";
import { isRegistered } from "./login.js";

/** @import { Entry } from "./types.js" */

const PERIODS = [["all", "All time"], ["week", "Last 7 days"], ["daily", "Today's daily"]];

const choice = { ...chosen(), period: "all" };
const results = html("div", { class: "card ranking" });

/** @param {Entry[]} entries */
function ranking(entries) {
  if (!entries.length) {
    return html("p", { class: "empty" }, bandsOnOffer(choice.kind).includes(choice.band)
      ? "No times here yet. Yours could be the first."
      : `This site has no ${shelfName(choice)} puzzles.`);
  }
  const element = table(["Rank", "Player", "Time", "Mistakes", "Date"], entries.map((entry) => [
    html("span", { class: `rank rank-${entry.rank}` }, String(entry.rank)),
    // bdi keeps a right-to-left name from reordering what follows it.
    html("span", {}, html("bdi", {}, entry.username), entry.you && html("span", { class: "muted" }, " (you)")),
    html("b", {}, duration(entry.time_ms)),
    String(entry.mistakes),
    shortDate(entry.completed_at),
  ]));
  element.tBodies[0].rows[entries.findIndex((entry) => entry.you)]?.classList.add("you");
  return html("div", { class: "wide", tabindex: 0 }, element);
}

/** @param {Partial<typeof choice>} change */
async function choose(change) {
  const query = String(new URLSearchParams(Object.assign(choice, change)));
  fill(results, html("p", { class: "empty" }, "Loading…"));
  const shown = await call("GET", `leaderboard?${query}`).then(
    ({ entries }) => ranking(entries),
    (problem) => html("p", { class: "empty", role: "alert" }, asApiError(problem).message));
  if (query === String(new URLSearchParams(choice))) fill(results, shown);
}

/** It opens on what the player is playing. */
export async function showLeaderboard() {
  await Promise.all([choose(chosen()), loadShelves()]);
  fill(byId("view-leaderboard"),
    html("h2", {}, "Leaderboard"),
    html("p", { class: "muted" },
      "Each player's best time, from the deal to the last digit, pauses included.",
      " Only a first attempt with no hints counts.",
      !isRegistered() && " Register, and your times will appear here."),
    kindSelect(kindsOnOffer(choice.kind), choice.kind, (kind) => choose({ kind })),
    segments("Difficulty to rank", BAND_OPTIONS, choice.band, (band) => choose({ band })),
    segments("Period", PERIODS, choice.period, (period) => choose({ period })),
    results);
}
