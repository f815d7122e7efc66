// Links that hold a puzzle.

import { ApiError } from "./api.js";
import { table } from "./controls.js";
import { field, onClick } from "./dom.js";
import { onSubmit, openDialog, say } from "./notices.js";

const CLASSIC_CELLS = 81;
const SMALLER_GRIDS = [16, 36, 64];

/**
 * Returns the puzzle in a link, without any punctuation that came after the link.
 * @param {string} text
 * @returns {{puzzle: string} | {fault: string}}
 */
export function puzzleInLink(text) {
  const cells = /^([\d.]*)[^\p{L}\d]*$/u.exec(text)?.[1];
  if (cells === undefined) return { puzzle: text.includes("~") ? text.replace(/[^\p{L}\d]+$/u, "") : text };
  if (/\d/.test(cells.slice(CLASSIC_CELLS))) return { puzzle: text };
  if (cells.length >= CLASSIC_CELLS) return { puzzle: cells.slice(0, CLASSIC_CELLS) };
  if (SMALLER_GRIDS.includes(cells.length)) return { puzzle: cells };
  if (!cells) return { fault: "It holds no puzzle." };
  return { fault: `It is cut off after ${cells.length} of its ${CLASSIC_CELLS} cells.` };
}

onClick("share", () => {
  if (!table.session) return;
  const { rules, givens } = table.session;
  // Zeros, because a chat program would cut trailing dots off the link.
  const puzzle = rules.line ? rules.lineWith(givens) : givens.join("");
  field("share-link").value = `${location.origin}${location.pathname}#play?puzzle=${puzzle}`;
  openDialog("share-dialog");
  field("share-link").select();
});

onSubmit("share-form", async () => {
  field("share-link").select();
  try {
    await navigator.clipboard.writeText(field("share-link").value);
  } catch {
    // On plain HTTP there is no navigator.clipboard, but the older command works.
    if (!document.execCommand("copy")) {
      throw new ApiError(0, "The browser would not copy it. The link is selected, for you to copy.");
    }
  }
  say("The link is copied.", "good");
});
