// Links that hold a puzzle.

import { ApiError } from "./api.js";
import { table } from "./controls.js";
import { field, onClick } from "./dom.js";
import { onSubmit, openDialog, say } from "./notices.js";
import { CELLS } from "./rules.js";

/**
 * Returns the puzzle in a link, without any punctuation that came after the link.
 * @param {string} text
 */
export function puzzleInLink(text) {
  const cells = /^([\d.]*)[^\p{L}\d]*$/u.exec(text)?.[1];
  if (cells === undefined || /\d/.test(cells.slice(CELLS.length))) return text;
  if (cells.length >= CELLS.length) return cells.slice(0, CELLS.length);
  throw new ApiError(400, `It is cut off after ${cells.length} of its 81 cells: ask for it again.`);
}

onClick("share", () => {
  if (!table.session) return;
  // Zeros, because a chat program would cut trailing dots off the link.
  const puzzle = table.session.game.puzzle.replaceAll(".", "0");
  field("share-link").value = `${location.origin}${location.pathname}#play?puzzle=${puzzle}`;
  openDialog("share-dialog");
  field("share-link").select();
});

onSubmit("share-form", async () => {
  try {
    await navigator.clipboard.writeText(field("share-link").value);
    say("The link is copied.", "good");
  } catch {
    field("share-link").select();
    throw new ApiError(0, "The browser would not copy it. The link is selected, for you to copy.");
  }
});
