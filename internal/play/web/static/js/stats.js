// The statistics page.

import { call } from "./api.js";
import { calendar, progress } from "./charts.js";
import { byId, figures, fill, html, segments, table } from "./dom.js";
import { BAND_OPTIONS, capital, duration, plural, shortDate } from "./format.js";

/** @import { Child } from "./dom.js" */
/** @import { BandStats, Stats, Summary } from "./types.js" */

const TIME_STEPS = [5, 15, 30, 60, 120, 300, 600, 900, 1800, 3600].map((seconds) => seconds * 1000);

/** @returns {Promise<Stats>} */
export const fetchStats = () => call("GET", `stats?zone=${encodeURIComponent(Intl.DateTimeFormat().resolvedOptions().timeZone)}`);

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
function bandRow({ band, started, solved, best_ms, median_ms, mistakes, hints }) {
  const results = [duration(best_ms), duration(median_ms), (mistakes / solved).toFixed(1), (hints / solved).toFixed(1)];
  return [capital(band), `${solved}/${started}`, ...results.map((text) => (solved ? text : "–"))];
}

/** @param {Summary} game */
function gameRow({ id, band, source, at, elapsed_ms, completed, revealed }) {
  const outcome = revealed ? "Revealed" : "Solved";
  return [
    capital(source === "dealt" ? band : `${source} ${band}`),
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
  times.append(progress(latest.map((g) => ({ at: g.at, value: g.elapsed_ms })), { width, name: "Time", steps: TIME_STEPS, format: duration }));
  mistakes.append(progress(latest.map((g) => ({ at: g.at, value: g.mistakes })), { width, name: "Mistakes", steps: [1, 2, 5, 10], format: String }));
}

export async function showStats() {
  const stats = await fetchStats();
  if (byId("view-stats").hidden) return;
  const [graphs, days] = [html("div", { class: "pair" }), html("div")];
  const favourite = stats.bands.reduce((best, band) => (band.solved > best.solved ? band : best));
  const chooseBand = (/** @type {string} */ name) => drawProgress(graphs, stats.bands.find(({ band }) => band === name) ?? favourite);
  fill(byId("view-stats"),
    html("h2", {}, "Statistics"),
    html("dl", { class: "figures" }, ...figures({
      "Puzzles solved": stats.solved,
      "Current streak": plural(stats.streak, "day"),
      "Longest streak": plural(stats.longest_streak, "day"),
      "Time played": hoursAndMinutes(stats.played_ms),
    })),
    card("Progress", segments("Difficulty to graph", BAND_OPTIONS, favourite.band, chooseBand), graphs),
    card("By difficulty",
      table(["Difficulty", "Solved", "Best", "Median", "Mistakes", "Hints"], stats.bands.map(bandRow)),
      html("small", { class: "muted" }, "Mistakes and hints are the averages of your solved games.")),
    card("Days with a solved puzzle", days),
    stats.recent.length > 0 && card("Recent games", table(["Puzzle", "Date", "Time", "Result"], stats.recent.map(gameRow))));
  chooseBand(favourite.band);
  fill(days, calendar(stats.days, stats.today, days.clientWidth));
}
