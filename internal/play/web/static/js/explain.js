// The words and the key that go with a drawing, for hints and for practice.

import { fill, html } from "./dom.js";

/** @import { Drawing } from "./types.js" */

/** @type {Record<string, string>} */
const MEANINGS = {
  pattern: "pattern",
  on: "true",
  off: "false",
  strong: "forces",
  weak: "rules out",
  eliminate: "remove",
  place: "place",
};

/**
 * Outlines, on the board beside a text, the cells that one of its lines names.
 * @param {HTMLElement} element
 * @param {string} line
 */
function pointAt(element, line) {
  const named = [...line.matchAll(/r(\d)c(\d)/g)].map(([, row, column]) => (Number(row) - 1) * 9 + Number(column) - 1);
  element.closest(".desk")?.querySelectorAll(".cell").forEach((cell, i) => cell.toggleAttribute("data-named", named.includes(i)));
}

/**
 * Shows a paragraph for each line, with the names of cells picked out.
 * @param {HTMLElement} element
 * @param {string} text
 */
export function showProse(element, text) {
  const words = (/** @type {string} */ line) =>
    line.split(/(r\dc\d)/).map((part, i) => (i % 2 ? html("span", { class: "ref" }, part) : part));
  fill(element, ...text.split("\n").filter(Boolean).map((line) => {
    const paragraph = html("p", {}, ...words(line));
    // A line that belongs under another starts with two spaces for each level.
    paragraph.style.marginLeft = `${line.search(/\S/) * 0.4}rem`;
    paragraph.addEventListener("mouseenter", () => pointAt(element, line));
    paragraph.addEventListener("mouseleave", () => pointAt(element, ""));
    return paragraph;
  }));
  element.scrollTop = 0;
  pointAt(element, "");
}

/**
 * @param {HTMLElement} element
 * @param {Drawing} [drawing]
 */
export function showLegend(element, { candidates = [], links = [] } = {}) {
  const used = new Set([...candidates.map(({ role }) => role), ...links.map(({ strong }) => (strong ? "strong" : "weak"))]);
  const roles = Object.keys(MEANINGS).filter((role) => used.has(role));
  fill(element, ...(roles.length > 1 ? roles : []).map((role) => html("li", {}, html("span", { class: `swatch ${role}` }), MEANINGS[role])));
}
