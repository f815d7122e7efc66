// A board on the screen. It knows which cell is selected, and shows what it is given.

import { fill, html, namesOf, svg } from "./dom.js";
import { gridLines, overlayOf } from "./overlay.js";
import { CELLS, DIGITS, HOUSES, PEERS, ROWS, bit, clashes, columnOf, digitsIn, rowOf } from "./rules.js";

/** @import { Drawing } from "./types.js" */

/**
 * @typedef {object} Scene
 * @property {number[]} digits
 * @property {number[]} givens
 * @property {number[]} notes
 * @property {number[]} [struck] Marks that are gone, even if the drawing has them.
 * @property {Set<number>} [wrong]
 * @property {Drawing} [drawing]
 * @property {boolean} [calm] Whether to hide the selection.
 */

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
  fin: "a fin",
  "one-of": "one of those of which at least one is true",
  "color-a": "color A",
  "color-b": "color B",
  "color-c": "color C",
  "color-d": "color D",
  unsettled: "not settled",
  suspect: "a suspect clue",
};

/**
 * Sorts a drawing by cell. Where roles overlap, the later one shows.
 * @param {Drawing} drawing
 */
function rolesByCell({ houses = [], cells = [], candidates = [], sets = [] }) {
  /** @type {{house: string, cell: string, marks: Map<number, string>, sets: string[]}[]} */
  const roles = CELLS.map(() => ({ house: "", cell: "", marks: new Map(), sets: [] }));
  for (const set of sets) for (const cell of set.cells) roles[cell].sets.push(`set ${set.label}`);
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
  #overlay = svg("g");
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
    const rows = ROWS.map((row) => html("div", { role: "row" }, ...row.map((cell) => this.#parts[cell].box)));
    fill(root,
      html("div", { role: "grid", "aria-label": "Sudoku board" }, ...rows),
      svg("svg", { viewBox: "0 0 9 9", "aria-hidden": "true" }, ...gridLines(), this.#overlay));
    for (const axis of ["rows", "columns"]) {
      const numbers = DIGITS.map((n) => html("span", {}, String(n)));
      root.after(html("div", { class: `axis ${axis}`, "aria-hidden": "true" }, ...numbers));
    }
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

  /**
   * Selects a cell, and moves the focus only if the board has it.
   * @param {number} cell
   */
  follow(cell) {
    this.select(cell, this.#root.contains(document.activeElement));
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
    // A drawing that follows a single digit picks it out wherever it is marked.
    const followed = [...new Set(drawing.candidates?.map(({ digit }) => digit))];
    const lone = followed.length === 1 ? followed[0] : 0;
    const chosen = highlight ? scene.digits[this.selected] : lone;
    const notes = CELLS.map((cell) => {
      const drawnMarks = [...roles[cell].marks.keys()].reduce((set, digit) => set | bit(digit), 0);
      return scene.digits[cell] ? 0 : scene.notes[cell] | (drawnMarks & ~(scene.struck?.[cell] ?? 0));
    });
    for (const cell of CELLS) this.#showCell(cell, scene, roles[cell], { highlight, chosen, notes: notes[cell] });
    fill(this.#overlay, ...overlayOf(drawing, notes));
    this.#root.classList.toggle("drawn", drawn);
  }

  /**
   * @param {number} cell
   * @param {Scene} scene
   * @param {ReturnType<typeof rolesByCell>[number]} role
   * @param {{highlight: boolean, chosen: number, notes: number}} look
   */
  #showCell(cell, scene, role, { highlight, chosen, notes }) {
    const { box, digit: digitBox, marks } = this.#parts[cell];
    const digit = scene.digits[cell];
    const state = { given: scene.givens[cell], clash: clashes(scene.digits, cell), wrong: scene.wrong?.has(cell) };

    box.className = ["cell", role.house, role.cell, ...namesOf({
      ...state,
      "in-set": role.sets.length,
      selected: cell === this.selected && !scene.calm,
      peer: highlight && PEERS[this.selected].includes(cell),
      same: highlight && chosen && digit === chosen,
    })].join(" ");
    setText(digitBox, digit ? String(digit) : "");
    for (const d of DIGITS) {
      const shown = notes & bit(d);
      setText(marks[d - 1], shown ? `${d} ` : "");
      const part = shown && role.marks.get(d);
      const same = shown && d === chosen && (highlight || part === "note");
      marks[d - 1].className = part && part !== "note" ? `mark role ${part}` : namesOf({ mark: true, same }).join(" ");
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
      ...role.sets,
      ...[...role.marks].map(([d, name]) => SPOKEN_ROLES[name] && `${d} ${SPOKEN_ROLES[name]}`),
    ].filter(Boolean).join(", ");
  }
}
