// Finding and making elements. Strings always become text, never markup.

/** @typedef {Node | string | false | undefined} Child */
/** @typedef {Record<string, string | number>} Attributes */

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

/** @param {string} id An input, a select or a textarea. */
export const field = (id) => /** @type {HTMLInputElement} */ (byId(id));

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  fill(element, ...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export const html = (tag, attributes = {}, ...children) => build(document.createElement(tag), attributes, children);

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export const svg = (tag, attributes = {}, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/**
 * Replaces an element's children, leaving out the ones that are false.
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.filter((child) => child !== false && child !== undefined));
}

/**
 * Joins the names whose condition holds, for a class or a label.
 * @param {Record<string, unknown>} conditions
 */
export const namesOf = (conditions) => Object.keys(conditions).filter((name) => conditions[name]);

/**
 * @param {string} id
 * @param {() => unknown} action
 */
export const onClick = (id, action) => byId(id).addEventListener("click", () => action());

/** Room for the column numbers above a board. */
const TOP_MARGIN_PX = 14;

/**
 * Scrolls as little as will show some elements. Where not all fit, the later ones matter more.
 * @param {string[]} ids
 */
export function bringIntoView(...ids) {
  for (const id of ids) {
    const { top, bottom } = byId(id).getBoundingClientRect();
    scrollBy(0, Math.min(Math.max(bottom - innerHeight, 0), top - TOP_MARGIN_PX));
  }
}

/**
 * Labelled figures, for a list of class "figures".
 * @param {Record<string, string | number>} values
 */
export const figures = (values) =>
  Object.entries(values).map(([label, value]) => html("div", {}, html("dt", {}, label), html("dd", {}, String(value))));

/**
 * A table whose rows each begin with a header.
 * @param {string[]} columns
 * @param {Child[][]} rows
 */
export const table = (columns, rows) =>
  html("table", {},
    html("thead", {}, html("tr", {}, ...columns.map((column) => html("th", { scope: "col" }, column)))),
    html("tbody", {}, ...rows.map(([first, ...rest]) =>
      html("tr", {}, html("th", { scope: "row" }, first), ...rest.map((value) => html("td", {}, value))))));

/**
 * A row of radio buttons that looks like one control.
 * @param {string} label
 * @param {string[][]} options Each a value and its name.
 * @param {string} chosen
 * @param {(value: string) => unknown} onChoose
 */
export function segments(label, options, chosen, onChoose) {
  const attributes = { class: "segments", role: "radiogroup", "aria-label": label };
  return html("div", attributes, ...options.map(([value, name]) => {
    const input = html("input", { type: "radio", name: label, value });
    input.checked = value === chosen;
    input.addEventListener("change", () => onChoose(value));
    return html("label", {}, input, name);
  }));
}
