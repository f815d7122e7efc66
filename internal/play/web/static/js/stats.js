// The statistics page.

import { asApiError, call } from "./api.js";
import { calendar, progress } from "./charts.js";
import { chosen, kindSelect } from "./choice.js";
import { byId, figures, fill, html, segments, table } from "./dom.js";
import { BAND_OPTIONS, capital, duration, plural, shelfName, shortDate } from "./format.js";

/** @import { Child } from "./dom.js" */
/** @import { BandStats, Stats, Summary } from "./types.js" */

const TIME_STEPS = [5, 15, 30, 60, 120, 300, 600, 900, 1800, 3600].map((seconds) => seconds * 1000);

/**
 * @param {string} kind The one whose bands are summed up.
 * @returns {Promise<Stats>}
 */
export function fetchStats(kind) {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  return call("GET", `stats?${new URLSearchParams({ zone, kind })}`);
}

/**
 * @param {string} heading
 * @param {Child[]} children
 */
const card = (heading, ...children) => html("section", { class: "card" }, html("h3", {}, heading), ...children);

/** @param {number} ms */
function hoursAndMinutes(ms) {
  const minutes = Math.round(ms / 60_000);
  return minutes < 60 ? `${minutes}m` : `${Math.floor(minutes / 60)}h ${minutes % 60}m`;
}

/** @param {BandStats} stats */
function bandRow({ band, started, solved, best_ms, median_ms, mistakes, hints, latest }) {
  const times = [best_ms, median_ms].map((ms) => (latest.length ? duration(ms) : "–"));
  const averages = [mistakes, hints].map((total) => (solved ? (total / solved).toFixed(1) : "–"));
  return [capital(band), `${solved}/${started}`, ...times, ...averages];
}

/** @param {Summary} game */
function gameRow({ id, kind, band, source, at, elapsed_ms, completed, revealed }) {
  const outcome = revealed ? "Revealed" : "Solved";
  return [
    capital(`${source === "dealt" ? "" : `${source} `}${shelfName({ kind, band })}`),
    shortDate(at),
    duration(elapsed_ms),
    completed ? outcome : html("a", { href: `#play?game=${id}` }, "Resume"),
  ];
}

/**
 * @param {HTMLElement} area
 * @param {BandStats} stats
 */
function drawProgress(area, { band, latest }) {
  if (!latest.length) {
    fill(area, html("p", { class: "empty" }, `Your ${band} games will be graphed here once you solve one.`));
    return;
  }
  const [times, mistakes] = ["Time", "Mistakes"].map((name) =>
    html("figure", {}, html("figcaption", {}, `${name} by game, with a five-game average`)));
  fill(area, times, mistakes);
  const width = times.clientWidth;
  const series = (/** @type {"elapsed_ms" | "mistakes"} */ key) =>
    latest.map((game) => ({ at: game.at, value: game[key] }));
  times.append(progress(series("elapsed_ms"), { width, name: "Time", steps: TIME_STEPS, format: duration }));
  mistakes.append(progress(series("mistakes"), { width, name: "Mistakes", steps: [1, 2, 5, 10], format: String }));
}

/**
 * @param {string} heading
 * @param {Summary[]} games
 */
const gameList = (heading, games) =>
  games.length > 0 && card(heading,
    html("div", { class: "scroller" }, table(["Puzzle", "Date", "Time", "Result"], games.map(gameRow))));

let requests = 0;

/**
 * Fills an area with the cards that are about one kind.
 * @param {HTMLElement} area
 * @param {Stats} stats
 */
function showBands(area, { bands }) {
  const graphs = html("div", { class: "pair" });
  const favourite = bands.reduce((best, band) => (band.solved > best.solved ? band : best));
  const chooseBand = (/** @type {string} */ name) =>
    drawProgress(graphs, bands.find(({ band }) => band === name) ?? favourite);
  fill(area,
    card("Progress", segments("Difficulty to graph", BAND_OPTIONS, favourite.band, chooseBand), graphs),
    card("By difficulty",
      html("div", { class: "wide", tabindex: 0 },
        table(["Difficulty", "Solved", "Best", "Median", "Mistakes", "Hints"], bands.map(bandRow))),
      html("small", { class: "muted" },
        "Mistakes and hints are the averages of your solved games. The times leave out entered puzzles.")));
  chooseBand(favourite.band);
}

/**
 * @param {HTMLElement} area
 * @param {string} kind
 */
async function chooseKind(area, kind) {
  const request = ++requests;
  try {
    const stats = await fetchStats(kind);
    if (request === requests) showBands(area, stats);
  } catch (problem) {
    if (request === requests) fill(area, html("p", { class: "empty", role: "alert" }, asApiError(problem).message));
  }
}

export async function showStats() {
  // A slow reply may be the last player's.
  const request = ++requests;
  const { kind } = chosen();
  const stats = await fetchStats(kind);
  if (request !== requests || byId("view-stats").hidden) return;
  const [bands, days] = [html("div", { class: "part" }), html("div")];
  fill(byId("view-stats"),
    html("h2", {}, "Statistics"),
    html("dl", { class: "figures" }, ...figures({
      "Puzzles solved": stats.solved,
      "Current streak": plural(stats.streak, "day"),
      "Longest streak": plural(stats.longest_streak, "day"),
      "Time played": hoursAndMinutes(stats.played_ms),
    })),
    gameList("Unfinished games", stats.unfinished),
    kindSelect([...new Set([...stats.kinds, kind])], kind, (other) => chooseKind(bands, other)),
    bands,
    card("Days with a solved puzzle", days),
    gameList("Recent games", stats.recent.filter((game) => game.completed)));
  showBands(bands, stats);
  fill(days, calendar(stats.days, stats.today, days.clientWidth));
}
