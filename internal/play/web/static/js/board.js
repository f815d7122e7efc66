// A board on the screen. It knows which cell is selected, and shows what it is given.

import { fill, html, namesOf, svg } from "./dom.js";
import { plural } from "./format.js";
import { linesOf } from "./lines.js";
import { Overlay } from "./overlay.js";
import { CLASSIC, bit, symbolOf, symbolsIn } from "./rules.js";

/** @import { Rules } from "./rules.js" */
/** @import { Drawing } from "./types.js" */

/**
 * @typedef {object} Scene
 * @property {Rules} rules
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
  innie: "an innie",
  outie: "an outie",
  unsettled: "not settled",
  suspect: "a suspect clue",
};

/**
 * Sorts a drawing by cell. Where roles overlap, the later one shows.
 * @param {Rules} rules
 * @param {Drawing} drawing
 */
function rolesByCell(rules, { houses = [], cages = [], cells = [], candidates = [], sets = [] }) {
  /** @type {{house: string, cell: string, marks: Map<number, string>, sets: string[]}[]} */
  const roles = rules.cells.map(() => ({ house: "", cell: "", marks: new Map(), sets: [] }));
  for (const set of sets) for (const cell of set.cells) roles[cell].sets.push(`set ${set.label}`);
  for (const { house, role } of houses) {
    for (const cell of rules.houses[house].cells) if (roles[cell].house !== "base") roles[cell].house = role;
  }
  for (const { cage, role } of cages) for (const cell of rules.cages[cage].cells) roles[cell].house = `cage-${role}`;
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

/**
 * Says where a cell is. Its box goes without saying, but not a region, a window or a cage.
 * @param {Rules} rules
 * @param {number} cell
 */
const placeOf = (rules, cell) => [
  `Row ${rules.rowOf(cell) + 1}, column ${rules.columnOf(cell) + 1}`,
  ...rules.housesOf(cell).filter(({ type }) => !["row", "column", "box"].includes(type)).map(({ name }) => name),
  ...rules.cagesOf(cell).map(({ sum, cells }) =>
    `cage of ${sum ? `${sum} in ` : ""}${plural(cells.length, "cell")} from ${rules.nameOf(Math.min(...cells))}`),
].join(", ");

/**
 * Makes the elements of a cell. A cage's sum stands in its first.
 * @param {Rules} rules
 * @param {number} cell
 */
function partsOf(rules, cell) {
  const sums = rules.cages.filter(({ sum, cells }) => sum && Math.min(...cells) === cell).map(({ sum }) => sum);
  const digit = html("span", { class: "digit", "aria-hidden": "true" });
  const marks = rules.digits.map(() => html("span"));
  const box = html("div", { role: "gridcell", class: "cell", "data-cell": cell },
    sums.length > 0 && html("span", { class: "sum", "aria-hidden": "true", "data-sum": sums.join("/") }),
    digit, html("span", { class: "marks", "aria-hidden": "true" }, ...marks));
  return { box, digit, marks, place: placeOf(rules, cell), shown: "" };
}

export class Board {
  selected = 0;
  rules = CLASSIC;
  #root;
  #onSelect;
  /** @type {HTMLElement | undefined} */
  #zoom;
  #overlay = new Overlay(CLASSIC);
  /** @type {ReturnType<typeof partsOf>[]} */
  #parts = [];
  /** @type {number[]} The cells that are drawn on or marked wrong, with those that matter most last. */
  #pointedAt = [];
  #axes = ["rows", "columns"].map((axis) => html("div", { class: `axis ${axis}`, "aria-hidden": "true" }));

  /**
   * @param {HTMLElement} root
   * @param {() => void} onSelect
   */
  constructor(root, onSelect) {
    this.#root = root;
    this.#onSelect = onSelect;
    root.after(...this.#axes);
    this.#build(CLASSIC);
  }

  /** @param {Rules} rules */
  #build(rules) {
    const focused = this.#root.contains(document.activeElement);
    this.rules = rules;
    this.selected = Math.min(this.selected, rules.cells.length - 1);
    this.#overlay = new Overlay(rules);
    this.#parts = rules.cells.map((cell) => partsOf(rules, cell));
    const rows = rules.rows.map((row) => html("div", { role: "row" }, ...row.map((cell) => this.#parts[cell].box)));
    const viewBox = `0 0 ${rules.side} ${rules.side}`;
    fill(this.#root,
      html("div", { role: "grid", "aria-label": "Sudoku board" }, ...rows),
      svg("svg", { viewBox, "aria-hidden": "true" }, ...linesOf(rules), this.#overlay.element));
    this.#root.classList.toggle("caged", rules.cages.length > 0);
    for (const [name, value] of Object.entries({ side: rules.side, ...this.#overlay.marks })) {
      this.#root.parentElement?.style.setProperty(`--${name}`, String(value));
    }
    for (const axis of this.#axes) fill(axis, ...rules.digits.map((n) => html("span", {}, String(n))));
    this.#parts.forEach(({ box }, cell) => {
      box.tabIndex = -1;
      // A finger makes this event only by a tap, so one that scrolls the board leaves the selection alone.
      box.addEventListener("mousedown", () => this.select(cell, false));
      box.addEventListener("focus", () => cell !== this.selected && this.select(cell, false));
    });
    if (focused) this.focus();
  }

  /** @param {number} cell */
  select(cell, focus = true) {
    this.selected = cell;
    this.#onSelect();
    if (!focus) return;
    this.focus();
    this.reveal();
  }

  /**
   * Selects a cell, and moves the focus only if the board has it.
   * @param {number} cell
   */
  follow(cell) {
    this.select(cell, this.#root.contains(document.activeElement));
    this.reveal();
  }

  focus() {
    this.#parts[this.selected].box.focus({ preventScroll: true });
  }

  /**
   * Makes a button enlarge the board, whenever its marks are small.
   * @param {HTMLElement} button
   */
  zoomBy(button) {
    this.#zoom = button;
    button.addEventListener("click", () => {
      button.ariaPressed = String(button.ariaPressed !== "true");
      this.#onSelect();
      this.focus();
      this.reveal([this.selected, ...this.#pointedAt]);
    });
  }

  /** @param {Scene} scene */
  #showZoom({ rules, calm, drawing }) {
    if (!this.#zoom) return;
    this.#zoom.hidden = rules.side <= 9 && !rules.cages.length;
    // A paused or a finished game is seen whole.
    const whole = calm && !drawing?.candidates?.length;
    const zoomed = !this.#zoom.hidden && this.#zoom.ariaPressed === "true" && !whole;
    this.#root.parentElement?.classList.toggle("zoomed", zoomed);
  }

  /**
   * Brings cells into the frame of a board that is zoomed in. Where not all fit, the later ones matter more.
   * @param {number[]} cells
   */
  reveal(cells = [this.selected]) {
    if (!this.#root.closest(".zoomed")) return;
    for (const cell of cells) this.element(cell).scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** @param {number} cell */
  element(cell) {
    return this.#parts[cell].box;
  }

  /** @param {Scene} scene */
  show(scene) {
    const { rules, drawing = {} } = scene;
    if (rules !== this.rules) this.#build(rules);
    this.#showZoom(scene);
    const roles = rolesByCell(rules, drawing);
    const drawn = roles.some((role) => role.house || role.cell || role.marks.size);
    // The selection's highlights would be mistaken for part of a drawing.
    const highlight = !drawn && !scene.calm;
    // A drawing that follows a single digit picks it out wherever it is marked.
    const followed = [...new Set(drawing.candidates?.map(({ digit }) => digit))];
    const lone = followed.length === 1 ? followed[0] : 0;
    const chosen = highlight ? scene.digits[this.selected] : lone;
    const notes = rules.cells.map((cell) => {
      const drawnMarks = [...roles[cell].marks.keys()].reduce((set, digit) => set | bit(digit), 0);
      return scene.digits[cell] ? 0 : scene.notes[cell] | (drawnMarks & ~(scene.struck?.[cell] ?? 0));
    });
    for (const cell of rules.cells) this.#showCell(cell, scene, roles[cell], { highlight, chosen, notes: notes[cell] });
    this.#overlay.show(drawing, notes);
    this.#root.classList.toggle("drawn", drawn);

    // What a drawing only cites, such as the digits that rule a cell out, may lie outside the frame.
    const pointedAt = [
      ...rules.cells.filter((cell) => !["", "cover"].includes(roles[cell].house)),
      ...rules.cells.filter((cell) => !["", "reason"].includes(roles[cell].cell)),
      ...(drawing.candidates ?? []).map(({ cell }) => cell),
      ...(scene.wrong ?? []),
    ];
    if (String(pointedAt) !== String(this.#pointedAt)) this.reveal(pointedAt);
    this.#pointedAt = pointedAt;
  }

  /**
   * @param {number} cell
   * @param {Scene} scene
   * @param {ReturnType<typeof rolesByCell>[number]} role
   * @param {{highlight: boolean, chosen: number, notes: number}} look
   */
  #showCell(cell, scene, role, { highlight, chosen, notes }) {
    const parts = this.#parts[cell];
    const { box, digit: digitBox, marks, place } = parts;
    const { rules, digits } = scene;
    const digit = digits[cell];
    const state = { given: scene.givens[cell], clash: rules.clashes(digits, cell), wrong: scene.wrong?.has(cell) };
    const classes = ["cell", role.house, role.cell, ...namesOf({
      ...state,
      "in-set": role.sets.length,
      selected: cell === this.selected && !scene.calm,
      peer: highlight && rules.peers[this.selected].includes(cell),
      same: highlight && chosen && digit === chosen,
    })].join(" ");

    // A large board has thousands of marks, and few cells change at a time.
    const picked = notes & bit(chosen);
    const look = [classes, cell === this.selected, digit, notes, picked, picked && highlight, role.sets, ...role.marks];
    if (parts.shown === look.join("|")) return;
    parts.shown = look.join("|");

    box.className = classes;
    setText(digitBox, digit ? symbolOf(digit) : "");
    for (const d of rules.digits) {
      const shown = notes & bit(d);
      setText(marks[d - 1], shown ? `${symbolOf(d)} ` : "");
      const part = shown && role.marks.get(d);
      const same = shown && d === chosen && (highlight || part === "note");
      const name = part && part !== "note" ? `mark role ${part}` : `mark${same ? " same" : ""}`;
      if (marks[d - 1].className !== name) marks[d - 1].className = name;
    }

    box.tabIndex = cell === this.selected ? 0 : -1;
    box.ariaSelected = String(cell === this.selected);
    box.ariaReadOnly = String(Boolean(state.given));
    box.ariaLabel = [
      place,
      digit ? symbolOf(digit) : "empty",
      ...namesOf(state),
      notes && `notes ${symbolsIn(notes).join(" ")}`,
      SPOKEN_ROLES[role.cell],
      ...role.sets,
      ...[...role.marks].map(([d, name]) => SPOKEN_ROLES[name] && `${symbolOf(d)} ${SPOKEN_ROLES[name]}`),
    ].filter(Boolean).join(", ");
  }
}
