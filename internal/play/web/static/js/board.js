// A board on the screen. It knows which cell is selected, and shows what it is given.

import { fill, html, namesOf, svg } from "./dom.js";
import { arrow, gridLines } from "./links.js";
import { CELLS, DIGITS, HOUSES, PEERS, bit, clashes, columnOf, digitsIn, rowOf } from "./rules.js";

/** @import { Drawing, Position } from "./types.js" */
/** @typedef {Position & {givens: number[], wrong?: Set<number>, drawing?: Drawing, calm?: boolean, trueNotes?: boolean}} Scene */

/** @type {Record<string, string>} */
const SPOKEN_ROLES = {
  pattern: "part of the pattern",
  target: "the hint's cell",
  reason: "a reason for the hint",
  mistake: "a mistake",
  on: "true",
  off: "ruled out",
  eliminate: "to remove",
  place: "to place",
};

/**
 * Sorts a drawing by cell. Where roles overlap, the later one shows.
 * @param {Drawing} drawing
 */
function rolesByCell({ houses = [], cells = [], candidates = [] }) {
  const roles = CELLS.map(() => ({ house: "", cell: "", marks: /** @type {Map<number, string>} */ (new Map()) }));
  for (const { house, role } of houses) {
    for (const cell of HOUSES[house]) if (roles[cell].house !== "base") roles[cell].house = role;
  }
  for (const { cell, role } of cells) roles[cell].cell = role;
  for (const { cell, digit, role } of candidates) roles[cell].marks.set(digit, role);
  return roles;
}

/**
 * @param {Element} element
 * @param {string} value
 */
function setText(element, value) {
  if (element.textContent !== value) element.textContent = value;
}

export class Board {
  selected = 0;
  #root;
  #onSelect;
  #arrows = svg("g");
  #parts = CELLS.map((cell) => {
    const digit = html("span", { class: "digit", "aria-hidden": "true" });
    const marks = DIGITS.map(() => html("span"));
    const box = html("div", { role: "gridcell", class: "cell", "data-cell": cell },
      digit, html("span", { class: "marks", "aria-hidden": "true" }, ...marks));
    return { box, digit, marks };
  });

  /**
   * @param {HTMLElement} root
   * @param {() => void} onSelect
   */
  constructor(root, onSelect) {
    this.#root = root;
    this.#onSelect = onSelect;
    const rows = HOUSES.slice(9, 18).map((row) => html("div", { role: "row" }, ...row.map((cell) => this.#parts[cell].box)));
    fill(root,
      html("div", { role: "grid", "aria-label": "Sudoku board" }, ...rows),
      svg("svg", { viewBox: "0 0 9 9", "aria-hidden": "true" }, ...gridLines(), this.#arrows));
    root.after(...["rows", "columns"].map((axis) =>
      html("div", { class: `axis ${axis}`, "aria-hidden": "true" }, ...DIGITS.map((n) => html("span", {}, String(n))))));
    for (const cell of CELLS) {
      for (const event of ["pointerdown", "focus"]) {
        this.#parts[cell].box.addEventListener(event, () => cell !== this.selected && this.select(cell, false));
      }
    }
  }

  /** @param {number} cell */
  select(cell, focus = true) {
    this.selected = cell;
    this.#onSelect();
    if (focus) this.focus();
  }

  focus() {
    this.#parts[this.selected].box.focus({ preventScroll: true });
  }

  /** @param {number} cell */
  element(cell) {
    return this.#parts[cell].box;
  }

  /** @param {Scene} scene */
  show(scene) {
    const { drawing = {} } = scene;
    const roles = rolesByCell(drawing);
    const drawn = roles.some((role) => role.house || role.cell || role.marks.size);
    // The selection's highlights would be mistaken for part of a drawing.
    const highlight = !drawn && !scene.calm;
    // A hint's candidates are true, and stand in for the player's own. But one
    // that follows a single digit leaves the others, or each would look like a single.
    const followed = [...new Set(drawing.candidates?.map(({ digit }) => digit))];
    const lone = followed.length === 1 ? followed[0] : 0;
    const look = { highlight, chosen: highlight ? scene.digits[this.selected] : lone, keepNotes: Boolean(lone || scene.trueNotes) };
    for (const cell of CELLS) this.#showCell(cell, scene, roles[cell], look);
    fill(this.#arrows, ...(drawing.links ?? []).map(arrow));
    this.#root.classList.toggle("drawn", drawn);
  }

  /**
   * @param {number} cell
   * @param {Scene} scene
   * @param {ReturnType<typeof rolesByCell>[number]} role
   * @param {{highlight: boolean, chosen: number, keepNotes: boolean}} look
   */
  #showCell(cell, scene, role, { highlight, chosen, keepNotes }) {
    const { box, digit: digitBox, marks } = this.#parts[cell];
    const digit = scene.digits[cell];
    const marked = [...role.marks.keys()].reduce((set, d) => set | bit(d), 0);
    const notes = digit ? 0 : marked | (marked && !keepNotes ? 0 : scene.notes[cell]);
    const state = { given: scene.givens[cell], clash: clashes(scene.digits, cell), wrong: scene.wrong?.has(cell) };

    box.className = ["cell", role.house, role.cell, ...namesOf({
      ...state,
      selected: cell === this.selected && !scene.calm,
      peer: highlight && PEERS[this.selected].includes(cell),
      same: highlight && chosen && digit === chosen,
    })].join(" ");
    setText(digitBox, digit ? String(digit) : "");
    for (const d of DIGITS) {
      const shown = notes & bit(d);
      setText(marks[d - 1], shown ? `${d} ` : "");
      const part = role.marks.get(d);
      const same = d === chosen && (highlight || part === "note");
      marks[d - 1].className = shown ? `mark ${same ? "same" : (part ?? "")}` : "mark";
    }

    box.tabIndex = cell === this.selected ? 0 : -1;
    box.ariaSelected = String(cell === this.selected);
    box.ariaReadOnly = String(Boolean(state.given));
    box.ariaLabel = [
      `Row ${rowOf(cell) + 1}, column ${columnOf(cell) + 1}`,
      digit || "empty",
      ...namesOf(state),
      notes && `notes ${digitsIn(notes).join(" ")}`,
      SPOKEN_ROLES[role.cell],
      ...[...role.marks].map(([d, name]) => SPOKEN_ROLES[name] && `${d} ${SPOKEN_ROLES[name]}`),
    ].filter(Boolean).join(", ");
  }
}
