// The digit keys under or beside a board.

import { fill, html, namesOf } from "./dom.js";
import { bit, symbolOf } from "./rules.js";

/** @import { Rules } from "./rules.js" */

const LONGEST_ROW = 9;

export class Pad {
  #root;
  #onPress;

  /**
   * @param {HTMLElement} root
   * @param {(digit: number, shifted: boolean) => void} onPress
   */
  constructor(root, onPress) {
    this.#root = root;
    this.#onPress = onPress;
  }

  /** @param {Rules} rules */
  #build({ side, digits }) {
    this.#root.style.setProperty("--keys", String(side > LONGEST_ROW ? Math.ceil(side / 2) : side));
    this.#root.classList.toggle("two-rows", side > LONGEST_ROW);
    fill(this.#root, ...digits.map((digit) => {
      const key = html("button", { type: "button", "data-digit": digit }, symbolOf(digit));
      key.addEventListener("click", (event) => this.#onPress(digit, event.shiftKey));
      return key;
    }));
  }

  /** @param {{rules: Rules, digits?: number[], noting?: boolean, noted?: number, fits?: number}} state */
  show({ rules, digits, noting = false, noted = 0, fits = 0 }) {
    if (this.#root.children.length !== rules.side) this.#build(rules);
    this.#root.classList.toggle("noting", noting);
    this.#root.querySelectorAll("button").forEach((key, i) => {
      const digit = i + 1;
      const left = digits ? Math.max(rules.side - digits.filter((d) => d === digit).length, 0) : undefined;
      key.className = namesOf({ done: left === 0, noted: noted & bit(digit), fits: fits & bit(digit) }).join(" ");
      key.dataset.left = left ? String(left) : "";
      key.ariaLabel = `${noting ? "Pencil mark " : ""}${symbolOf(digit)}${left === undefined ? "" : `, ${left} left`}`;
    });
  }
}
