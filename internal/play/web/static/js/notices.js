// The ways in which the page speaks: status lines, the banner, and dialogs.

import { asApiError } from "./api.js";
import { byId } from "./dom.js";

/**
 * Sets a status line, which screen readers read out.
 * @param {string} text
 * @param {"" | "good" | "bad"} tone
 */
export function say(text, tone = "", line = "status") {
  byId(line).textContent = text;
  byId(line).className = `status ${tone}`;
}

/**
 * Speaks to screen readers alone.
 * @param {string} text
 */
export function announce(text) {
  byId("announcer").textContent = text;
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

for (const button of document.querySelectorAll("[data-close]")) {
  button.addEventListener("click", () => button.closest("dialog")?.close());
}
