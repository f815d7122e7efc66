// The card that shows one level of a hint.

import { byId, fill, html } from "./dom.js";
import { showLegend, showProse } from "./explain.js";
import { announce } from "./notices.js";

/** @import { Hint } from "./types.js" */

/** @param {Hint} hint */
function nextLabel({ level, levels, rewind, placement, eliminations }) {
  if (rewind) return "Rewind to before it";
  if (placement) return `Place the ${placement.digit}`;
  if (eliminations) return eliminations.length === 1 ? "Remove it" : "Remove them";
  if (level === levels) return "Close";
  return "Tell me more";
}

/** @param {Hint} hint */
export function showHintCard(hint) {
  byId("hint-title").textContent = hint.title;
  byId("hint-steps").ariaLabel = `Step ${hint.level} of ${hint.levels}`;
  fill(byId("hint-steps"), ...Array.from({ length: hint.levels }, (_, i) => html("i", i < hint.level ? { class: "reached" } : {})));
  byId("hint-card").hidden = false;
  showProse(byId("hint-text"), hint.text);
  showLegend(byId("hint-legend"), hint.drawing);
  byId("hint-next").textContent = nextLabel(hint);
  announce(`Hint, step ${hint.level} of ${hint.levels}. ${hint.text}`);
  byId("hint-card").scrollIntoView({ block: "nearest" });
}

export function hideHintCard() {
  byId("hint-card").hidden = true;
  showProse(byId("hint-text"), "");
  announce("");
}
