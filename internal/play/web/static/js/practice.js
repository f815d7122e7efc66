// Practice: the list of techniques, and the way into an exercise in one of them.

import { asApiError, call } from "./api.js";
import { byId, fill, html } from "./dom.js";
import { closeExercise, openExercise } from "./exercise.js";
import { capital, plural } from "./format.js";

/** @import { Technique } from "./types.js" */

/** @param {Technique} technique */
function tile({ id, name, hints, practised }) {
  const record = [hints && plural(hints, "hint"), practised && `${practised} right`].filter(Boolean).join(" · ");
  return html("li", {}, html("a", { class: "technique", href: `#practice?technique=${id}` },
    html("b", {}, capital(name)), record !== "" && html("small", {}, record)));
}

/**
 * @param {string} heading
 * @param {Technique[]} techniques
 */
const group = (heading, techniques, kind = "") => techniques.length > 0 &&
  html("section", { class: kind },
    html("h3", {}, heading),
    html("ul", { class: "techniques" }, ...techniques.map(tile)));

async function showCatalogue(problem = "") {
  closeExercise();
  byId("catalogue").hidden = false;
  /** @type {{techniques: Technique[]}} */
  const { techniques } = await call("GET", "techniques");
  const classicFirst = [...techniques.filter(({ kind }) => kind === "classic"), ...techniques];
  const families = [...new Set(classicFirst.map(({ family }) => family))];
  const hardestFirst = techniques.filter(({ suggested }) => suggested).reverse();
  fill(byId("catalogue"),
    html("h2", {}, "Practice"),
    html("p", { class: "muted" }, "Pick a technique, and find it in a real position."),
    problem !== "" && html("p", { class: "error", role: "alert" }, problem),
    group("Suggested: you have needed hints for these", hardestFirst, "suggested"),
    ...families.map((name) => group(name, techniques.filter(({ family }) => family === name))));
}

/** @param {URLSearchParams} link */
export async function showPractice(link) {
  const technique = link.get("technique");
  try {
    await (technique ? openExercise(technique, link.get("exercise")) : showCatalogue());
  } catch (problem) {
    if (asApiError(problem).passing) throw problem;
    const { status, message } = asApiError(problem);
    await showCatalogue(status === 400 ? "That link names no technique that is taught here." : message);
  }
}
