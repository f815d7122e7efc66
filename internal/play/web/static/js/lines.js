// What a board's rules look like: walls, windows, diagonals and cages. One unit is one cell.

import { svg } from "./dom.js";

/** @import { Rules } from "./rules.js" */

const CAGE_INSET = 0.07;
const EXTRA_INSET = 0.03;
const DIRECTIONS = [[0, -1], [1, 0], [0, 1], [-1, 0]];

/**
 * The path round some cells, a little inside their edges.
 * @param {Rules} rules
 * @param {number[]} cells
 * @param {number} inset
 */
function outline(rules, cells, inset) {
  const members = new Set(cells.map((cell) => `${rules.columnOf(cell)} ${rules.rowOf(cell)}`));
  const has = (/** @type {number} */ x, /** @type {number} */ y) => members.has(`${x} ${y}`);
  return cells.flatMap((cell) => {
    const [x, y] = [rules.columnOf(cell), rules.rowOf(cell)];
    return DIRECTIONS.filter(([dx, dy]) => !has(x + dx, y + dy)).map(([dx, dy]) => {
      const ends = [1, -1].map((way) => {
        const [alongX, alongY] = [way * Math.abs(dy), way * Math.abs(dx)];
        // An edge stops short at an outer corner, and reaches on to an inner one.
        let reach = 0.5;
        if (!has(x + alongX, y + alongY)) reach -= inset;
        else if (has(x + alongX + dx, y + alongY + dy)) reach += inset;
        const out = 0.5 - inset;
        const point = [x + dx * out + alongX * reach, y + dy * out + alongY * reach];
        return point.map((at) => (at + 0.5).toFixed(2)).join(" ");
      });
      return `M${ends.join("L")}`;
    });
  }).join("");
}

/** @param {Rules} rules */
export function linesOf(rules) {
  const { side, houses, cages } = rules;
  const cellsOf = (/** @type {string[]} */ ...types) =>
    houses.filter(({ type }) => types.includes(type)).map(({ cells }) => cells);
  const path = (/** @type {string} */ name, /** @type {string[]} */ parts) =>
    svg("path", { class: name, d: parts.join("") });
  const squares = (/** @type {number[]} */ cells) =>
    cells.map((cell) => `M${rules.columnOf(cell)} ${rules.rowOf(cell)}h1v1h-1z`);
  const diagonal = (/** @type {number[]} */ cells) =>
    (cells.includes(0) ? `M0 0L${side} ${side}` : `M${side} 0L0 ${side}`);
  return [
    path("window", cellsOf("window").flatMap(squares)),
    path("diagonal", cellsOf("diagonal").map(diagonal)),
    path("thin", rules.digits.slice(0, -1).map((at) => `M${at} 0V${side}M0 ${at}H${side}`)),
    ...cellsOf("extra").map((cells, i) => svg("g", { class: `extra set-${i % 4}` },
      path("window", squares(cells)), path("rim", [outline(rules, cells, EXTRA_INSET)]))),
    path("thick", cellsOf("box", "region").map((cells) => outline(rules, cells, 0))),
    path("cage", cages.map(({ cells }) => outline(rules, cells, CAGE_INSET))),
  ];
}
