// The card that shows one level of a hint.

import { bringIntoView, byId, fill, html } from "./dom.js";
import { Explainer } from "./explain.js";
import { plural } from "./format.js";
import { announce } from "./notices.js";
import { digitsOf, isStruck, notesOf } from "./position.js";
import { bit, parseGrid, symbolOf } from "./rules.js";

/** @import { Hint, Position } from "./types.js" */

/**
 * What a hint rests on: the digits, and the struck marks other than those that it removes.
 * @param {Hint} hint
 * @param {Position} position
 */
function groundsOf({ eliminations = [] }, { squares }) {
  const struck = squares.map((square) => square.struck);
  for (const { cell, digit } of eliminations) struck[cell] &= ~bit(digit);
  return String([squares.map(({ digit }) => digit), struck]);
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
  if (placement) return `Place the ${symbolOf(placement.digit)}`;
  if (eliminations) return eliminations.length === 1 ? "Remove it" : "Remove them";
  return level === levels ? "Close" : "Tell me more";
}

export class HintCard {
  /** @type {Hint | undefined} */
  hint;
  explainer;
  #grounds = "";

  /** @param {() => void} onStep Called when the drawing moves along a chain. */
  constructor(onStep) {
    this.explainer = new Explainer("hint", onStep);
  }

  get drawing() {
    return this.explainer.drawing;
  }

  /**
   * @param {Hint} hint
   * @param {Position} position
   */
  open(hint, position) {
    this.hint = hint;
    this.#grounds = groundsOf(hint, position);
    const pips = Array.from({ length: hint.levels }, (_, i) => html("i", i < hint.level ? { class: "reached" } : {}));
    fill(byId("hint-steps"), ...pips);
    byId("hint-steps").ariaLabel = `Step ${hint.level} of ${hint.levels}`;
    byId("hint-title").textContent = hint.title;
    byId("hint-next").textContent = nextLabel(hint, digitsOf(position));
    byId("hint-back").ariaDisabled = String(hint.level === 1);
    byId("hint-card").hidden = false;
    this.explainer.show(hint);
    this.remark(position);
    this.explainer.fit();
    announce(`Hint, step ${hint.level} of ${hint.levels}. ${hint.text}`);
    bringIntoView("hint-card", "board-frame", "hint-title", "hint-next");
  }

  /**
   * Whether the hint no longer speaks of a position, or the player has made its removals by hand.
   * @param {Position} position
   */
  isStale(position) {
    const { hint } = this;
    if (!hint) return false;
    return groundsOf(hint, position) !== this.#grounds || hint.eliminations?.every((mark) => isStruck(position, mark));
  }

  /**
   * Says so for as long as the player's notes lack the digit to place.
   * @param {Position} position
   */
  remark(position) {
    const { cell = 0, digit = 0 } = this.hint?.placement ?? {};
    const notes = digit && notesOf(position)[cell];
    const lacking = notes !== 0 && !(notes & bit(digit));
    fill(byId("hint-remark"), lacking && `Your notes for ${position.rules.nameOf(cell)} lack the ${symbolOf(digit)}.`);
  }

  close() {
    this.hint = undefined;
    byId("hint-card").hidden = true;
    this.explainer.show({ text: "" });
    announce("");
  }
}
