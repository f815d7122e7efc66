// The nine digit keys under or beside a board.

import { fill, html, namesOf } from "./dom.js";
import { DIGITS, bit } from "./rules.js";

export class Pad {
  #root;
  #keys = DIGITS.map((digit) => html("button", { type: "button", "data-digit": digit }, String(digit)));

  /**
   * @param {HTMLElement} root
   * @param {(digit: number, shifted: boolean) => void} onPress
   */
  constructor(root, onPress) {
    this.#root = root;
    fill(root, ...this.#keys);
    this.#keys.forEach((key, i) => key.addEventListener("click", (event) => onPress(DIGITS[i], event.shiftKey)));
  }

  /** @param {{digits?: number[], noting?: boolean, noted?: number, fits?: number}} state */
  show({ digits, noting = false, noted = 0, fits = 0 }) {
    this.#root.classList.toggle("noting", noting);
    for (const digit of DIGITS) {
      const key = this.#keys[digit - 1];
      const left = digits ? Math.max(9 - digits.filter((d) => d === digit).length, 0) : undefined;
      key.className = namesOf({ done: left === 0, noted: noted & bit(digit), fits: fits & bit(digit) }).join(" ");
      key.dataset.left = left ? String(left) : "";
      key.ariaLabel = `${noting ? "Pencil mark " : ""}${digit}${left === undefined ? "" : `, ${left} left`}`;
    }
  }
}
