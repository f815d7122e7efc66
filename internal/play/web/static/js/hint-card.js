// The card that shows one level of a hint.

import { byId, fill, html } from "./dom.js";
import { Explainer } from "./explain.js";
import { plural } from "./format.js";
import { announce } from "./notices.js";
import { isStruck } from "./position.js";
import { parseGrid } from "./rules.js";

/** @import { Hint, Position } from "./types.js" */

/**
 * Whether the player has made the hint's change to the pencil marks by hand.
 * @param {Hint} hint
 * @param {Position} position
 */
export function isCarriedOut({ eliminations, lost, rewind_to }, position) {
  if (eliminations) return eliminations.every((mark) => isStruck(position, mark));
  return Boolean(lost && !rewind_to && !lost.some((mark) => isStruck(position, mark)));
}

/**
 * @param {Hint} hint
 * @param {number[]} digits
 */
function nextLabel({ level, levels, rewind_to, lost, placement, eliminations }, digits) {
  if (rewind_to) {
    const takenOff = parseGrid(rewind_to.board).filter((digit, cell) => digits[cell] && digits[cell] !== digit);
    return `Rewind ${plural(takenOff.length, "digit")}`;
  }
  if (lost) return lost.length === 1 ? "Put it back" : "Put them back";
  if (placement) return `Place the ${placement.digit}`;
  if (eliminations) return eliminations.length === 1 ? "Remove it" : "Remove them";
  return level === levels ? "Close" : "Tell me more";
}

export class HintCard {
  /** @type {Hint | undefined} */
  hint;
  explainer;

  /** @param {() => void} onStep Called when the drawing moves along a chain. */
  constructor(onStep) {
    this.explainer = new Explainer("hint", onStep);
  }

  get drawing() {
    return this.explainer.drawing;
  }

  /**
   * @param {Hint} hint
   * @param {number[]} digits The board's.
   */
  open(hint, digits) {
    const opening = !this.hint;
    this.hint = hint;
    const pips = Array.from({ length: hint.levels }, (_, i) => html("i", i < hint.level ? { class: "reached" } : {}));
    fill(byId("hint-steps"), ...pips);
    byId("hint-steps").ariaLabel = `Step ${hint.level} of ${hint.levels}`;
    byId("hint-title").textContent = hint.title;
    byId("hint-next").textContent = nextLabel(hint, digits);
    byId("hint-back").ariaDisabled = String(hint.level === 1);
    byId("hint-card").hidden = false;
    this.explainer.show(hint);
    announce(`Hint, step ${hint.level} of ${hint.levels}. ${hint.text}`);
    // Where not all fits on the screen, the later ones matter more.
    if (opening) for (const id of ["hint-card", "board", "hint-next"]) byId(id).scrollIntoView({ block: "nearest" });
  }

  close() {
    this.hint = undefined;
    byId("hint-card").hidden = true;
    this.explainer.show({ text: "" });
    announce("");
  }
}
