// Which game is on the table: a resumed one, a new one, the day's, or one's own.

import { forgetLogin, openLogin, whoAmI } from "./account.js";
import { ApiError, asApiError, call } from "./api.js";
import { table } from "./controls.js";
import { byId, field, fill, html, onClick } from "./dom.js";
import { BANDS, BAND_OPTIONS } from "./format.js";
import { dialog, onSubmit, openDialog, say } from "./notices.js";
import { forBrowser, forTab } from "./storage.js";

/** @import { Game } from "./types.js" */

const band = field("band");
fill(band, ...BAND_OPTIONS.map(([value, name]) => html("option", { value }, name)));
band.value = forBrowser.get("band", BANDS[0]);

/** @param {Game} game */
function greeting(game) {
  if (game.completed) return "This game is over.";
  if (game.moves) return "Your game is as you left it.";
  if (game.source === "own") return `This puzzle has one solution, and rates ${game.er.toFixed(1)}: ${game.band}.`;
  return game.day ? `Today's ${game.band} puzzle, the same for everyone.` : "Select a cell, then a digit.";
}

/** @param {Game} game */
function open(game) {
  if (game.source !== "own") band.value = game.band;
  say(greeting(game));
  table.open(game);
  present();
}

function present() {
  if (document.querySelector("dialog[open]") || byId("view-play").hidden) return;
  table.board.focus();
  // On a short screen the header gives way to the tools and the board.
  scrollTo({ top: 0 });
  for (const id of ["undo", "board"]) byId(id).scrollIntoView({ block: "nearest" });
}

/**
 * Calls a route that makes a guest if need be. A player whose login has ended
 * has been told so, and by asking for something new goes on as a guest.
 * @param {string} path
 * @param {object} body
 */
export async function callAsPlayer(path, body) {
  try {
    return await call("POST", path, body);
  } catch (problem) {
    if (asApiError(problem).status !== 401) throw problem;
    await forgetLogin();
    return call("POST", path, body);
  }
}

/** @param {object} request */
async function start(request) {
  await table.session?.outbox.send();
  open(await callAsPlayer("games", request));
}

/**
 * @param {string} id
 * @returns {Promise<Game | undefined>}
 */
async function find(id) {
  try {
    return await call("GET", `games/${encodeURIComponent(id)}`);
  } catch (problem) {
    if (asApiError(problem).status !== 404) throw problem;
    return undefined;
  }
}

/** The first game of a visit is of the chosen band, or else of one that has puzzles. */
async function startAny() {
  for (const name of new Set([band.value, ...BANDS])) {
    try {
      await start({ band: name });
      return;
    } catch (problem) {
      if (asApiError(problem).status !== 404) throw problem;
    }
  }
  throw new ApiError(404, "There are no puzzles here yet, but you can enter your own.");
}

/** Opens this tab's game, or the player's latest, or a new one. */
async function resume() {
  const me = await whoAmI();
  if (me.state === "ended") {
    say("Your login has ended. Log in, or start a new puzzle as a guest.", "bad");
    openLogin();
    return;
  }
  for (const id of me.game ? [forTab.get("game", me.game), me.game] : []) {
    const game = await find(id);
    if (game) {
      open(game);
      return;
    }
  }
  table.open(undefined);
  await startAny();
}

let queue = Promise.resolve();
let jobs = 0;

/**
 * Runs changes of game one after another, and across tabs where the browser can:
 * two at once from a new visitor would make two guests, and lose one.
 * @param {() => Promise<void>} job
 */
function inTurn(job) {
  jobs++;
  queue = queue
    .then(async () => await (navigator.locks ? navigator.locks.request("ninefold.deal", job) : job()))
    .catch((problem) => say(asApiError(problem).message, "bad"))
    .finally(() => jobs--);
}

/**
 * Shows the play view. A link may name a puzzle, or one of the player's games.
 * @param {URLSearchParams} link
 * @param {boolean} newPlayer
 */
export function showPlay(link, newPlayer) {
  const [puzzle, id] = [link.get("puzzle"), link.get("game")];
  // A reload must resume the game, not follow the link again.
  if (puzzle || id) history.replaceState(null, "", "#play");
  if (id) forTab.set("game", id);
  if (puzzle) {
    inTurn(() => start({ puzzle, resume: true }).catch(async (problem) => {
      await resume();
      say(`That link does not work. ${asApiError(problem).message}`, "bad");
    }));
  } else if (id || newPlayer || !table.session) {
    inTurn(resume);
  }
}

/** @param {boolean} daily */
const deal = (daily) => jobs || inTurn(() => start({ band: band.value, daily }));

band.addEventListener("change", () => forBrowser.set("band", band.value));
onClick("new", () => deal(false));
onClick("daily", () => deal(true));
onClick("finish-next", () => deal(false));
onClick("finish-register", () => openLogin(true));
onSubmit("own-form", async () => {
  await start({ puzzle: field("own-text").value, resume: true });
  dialog("own-dialog").close();
  present();
});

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
