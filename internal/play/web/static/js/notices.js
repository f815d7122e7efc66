// The ways in which the page speaks: status lines, the banner, toasts and dialogs.

import { UNREACHABLE, asApiError } from "./api.js";
import { byId, fill, html } from "./dom.js";
import { capital, kindName } from "./format.js";

/** @import { Child } from "./dom.js" */
/** @import { Rules } from "./rules.js" */

const TOAST_MS = 8000;

/**
 * Sets a status line, which screen readers read out.
 * @param {string | Child[]} text
 * @param {"" | "good" | "bad"} tone
 */
export function say(text, tone = "", line = "status") {
  fill(byId(line), ...[text].flat().filter(Boolean));
  byId(line).className = `status ${tone}`;
}

/**
 * Speaks to screen readers alone.
 * @param {string} text
 */
export function announce(text) {
  byId("announcer").textContent = text;
}

let toastTimer = 0;

/**
 * Confirms something for a few seconds, whatever the view.
 * @param {string} text
 */
export function toast(text) {
  byId("toast").textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => fill(byId("toast")), TOAST_MS);
}

/**
 * Shows a problem that lasts until hideBanner.
 * @param {string} text
 * @param {string} label
 * @param {() => unknown} action
 */
export function showBanner(text, label, action) {
  if (byId("banner-text").textContent !== text) byId("banner-text").textContent = text;
  byId("banner-action").textContent = label;
  byId("banner-action").onclick = () => action();
  byId("banner").hidden = false;
}

export function hideBanner() {
  byId("banner").hidden = true;
}

/** @param {string} id */
export const dialog = (id) => /** @type {HTMLDialogElement} */ (byId(id));

/** @param {string} id */
export function openDialog(id) {
  for (const error of dialog(id).querySelectorAll(".error")) error.textContent = "";
  if (!dialog(id).open) dialog(id).showModal();
}

/** @param {Rules} rules */
export function showRules({ kind, text }) {
  byId("rules-title").textContent = `${capital(kindName(kind))} Sudoku`;
  fill(byId("rules-text"), ...text.map((rule) => html("li", {}, rule)));
  openDialog("rules-dialog");
}

/**
 * Runs an action when a form in a dialog is sent. Success closes the dialog; a
 * refusal is shown in the form, and what was typed stays.
 * @param {string} id
 * @param {() => Promise<unknown>} action
 */
export function onSubmit(id, action) {
  const form = /** @type {HTMLFormElement} */ (byId(id));
  const error = /** @type {Element} */ (form.querySelector(".error"));
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.ariaBusy === "true") return;
    form.ariaBusy = "true";
    error.textContent = "";
    try {
      await action();
      form.reset();
      form.closest("dialog")?.close();
    } catch (problem) {
      error.textContent = asApiError(problem).message;
    } finally {
      form.ariaBusy = "false";
    }
  });
}

// A popover shows over a dialog too.
addEventListener("serverslow", () => byId("waiting").togglePopover(true));
addEventListener("serverprompt", () => byId("waiting").togglePopover(false));

addEventListener("serverback", () => {
  for (const line of document.querySelectorAll(".status, .error")) if (line.textContent === UNREACHABLE) fill(line);
});

// What was typed must not wait there for the next person.
for (const secret of document.querySelectorAll("dialog:has([type=password])")) {
  secret.addEventListener("close", () => {
    for (const form of secret.querySelectorAll("form")) form.reset();
    for (const section of secret.querySelectorAll("details")) section.open = false;
  });
}

for (const button of document.querySelectorAll("[data-close]")) {
  button.addEventListener("click", () => button.closest("dialog")?.close());
}
