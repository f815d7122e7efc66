// The graphs of the statistics page, drawn at the width that they are given.

import { svg } from "./dom.js";
import { plural, shortDate } from "./format.js";

const DAY_MS = 86_400_000;
const TREND_GAMES = 5;

/**
 * @param {number} width
 * @param {number} height
 * @param {string} label
 * @param {SVGElement[]} parts
 */
const chart = (width, height, label, parts) =>
  svg("svg", { class: "chart", viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label }, ...parts);

/** @param {number[]} values */
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/**
 * A dot for each game in order, and a line for the mean of the last few.
 * @param {{at: number, value: number}[]} games
 * @param {{width: number, name: string, steps: number[], format: (value: number) => string}} options
 *   The axis takes the first of the steps that gives few enough rules.
 */
export function progress(games, { width, name, steps, format }) {
  const [height, left, right, top, bottom] = [170, 50, 10, 10, 24];
  const values = games.map(({ value }) => value);
  const most = Math.max(...values);
  const largest = steps[steps.length - 1];
  const step = steps.find((size) => most / size <= 4) ?? Math.ceil(most / largest / 4) * largest;
  const rules = Math.max(Math.ceil(most / step), 1);
  const x = (/** @type {number} */ i) =>
    left + (width - left - right) * (games.length > 1 ? i / (games.length - 1) : 0.5);
  const y = (/** @type {number} */ value) => height - bottom - ((height - top - bottom) * value) / (rules * step);
  const trend = values.map((_, i) => mean(values.slice(Math.max(i + 1 - TREND_GAMES, 0), i + 1)));
  const last = games.length - 1;
  const change = `from ${format(values[0])} to ${format(values[last])}`;
  return chart(width, height, `${name} in your last ${plural(games.length, "game")}: ${change}`, [
    ...Array.from({ length: rules + 1 }, (_, i) => svg("g", {},
      svg("path", { class: "rule", d: `M${left - 4} ${y(i * step)}H${width}` }),
      svg("text", { x: left - 10, y: y(i * step) + 4, "text-anchor": "end" }, format(i * step)))),
    svg("text", { x: left, y: height - 4 }, shortDate(games[0].at)),
    svg("text", { x: width, y: height - 4, "text-anchor": "end" }, shortDate(games[last].at)),
    svg("polyline", { class: "trend", points: trend.map((value, i) => `${x(i)},${y(value)}`).join(" ") }),
    ...games.map(({ at, value }, i) =>
      svg("circle", { class: "point", cx: x(i), cy: y(value), r: 3.5 },
        svg("title", {}, `${shortDate(at)}: ${format(value)}`))),
  ]);
}

/**
 * A square for each day, and a column for each week, ending today.
 * @param {Record<string, number>} days Games solved, by date.
 * @param {string} today
 * @param {number} width
 */
export function calendar(days, today, width) {
  const weeks = Math.min(Math.floor(width / 17), 53);
  const size = width / weeks;
  const end = Date.parse(today);
  const count = (weeks - 1) * 7 + ((new Date(end).getUTCDay() + 6) % 7) + 1;
  const parts = [];
  let active = 0;
  for (let i = 0; i < count; i++) {
    const date = new Date(end - (count - 1 - i) * DAY_MS);
    const name = date.toISOString().slice(0, 10);
    const solved = days[name] ?? 0;
    const x = Math.floor(i / 7) * size;
    active += Math.sign(solved);
    parts.push(svg("rect", {
      class: solved ? "day solved" : "day",
      x, y: 16 + (i % 7) * size, width: size - 3, height: size - 3, rx: 3,
      opacity: solved ? Math.min(0.3 + solved * 0.2, 1) : 1,
    }, svg("title", {}, `${name}: ${solved} solved`)));
    if (i % 7 === 0 && date.getUTCDate() <= 7 && x < width - 24) {
      parts.push(svg("text", { x, y: 10 }, date.toLocaleDateString("en", { month: "short", timeZone: "UTC" })));
    }
  }
  const label = `You solved a puzzle on ${plural(active, "day")} of the last ${weeks} weeks`;
  return chart(width, 16 + 7 * size, label, parts);
}
