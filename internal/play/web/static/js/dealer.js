// Which game is on the table: a resumed one, a new one, the day's, or one's own.

import { asApiError, call } from "./api.js";
import { table } from "./controls.js";
import { byId, field, fill, html, onClick } from "./dom.js";
import { BANDS, BAND_OPTIONS } from "./format.js";
import { callAsPlayer, openLogin, whoAmI } from "./login.js";
import { say } from "./notices.js";
import { sendEverything } from "./outbox.js";
import { puzzleInLink } from "./share.js";
import { forBrowser, forTab } from "./storage.js";

/** @import { Child } from "./dom.js" */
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

/**
 * @param {Game} game
 * @param {Child[]} remark
 */
function open(game, remark = []) {
  if (game.source !== "own") band.value = game.band;
  say([greeting(game), ...remark]);
  table.open(game);
  present();
}

export function present() {
  if (document.querySelector("dialog[open]") || byId("view-play").hidden) return;
  table.board.focus();
  // On a short screen the header gives way to the board and its controls.
  scrollTo({ top: 0 });
  byId("view-play").scrollIntoView({ block: "nearest" });
}

/** @param {object} request */
export async function start(request) {
  await table.session?.outbox.send();
  /** @type {Game} */
  const game = await callAsPlayer("games", request);
  const old = table.session;
  const left = old && !old.over && old.game.id !== game.id && (old.game.moves > 0 || old.outbox.hasMoves);
  const link = left && html("a", { href: `#play?game=${old.game.id}` }, "Your last game");
  open(game, link ? [" ", link, " waits in Statistics."] : []);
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
  say("There are no puzzles here yet, but you can enter your own.", "bad");
}

/** Opens this tab's game, or the player's latest, or a new one. */
async function resume() {
  const me = await whoAmI();
  if (me.state === "ended") {
    say("Your login has ended. Log in, or start a new puzzle as a guest.", "bad");
    openLogin();
    return;
  }
  await sendEverything();
  // Logging in drops an untouched game, but a puzzle that was typed in is work.
  const old = table.session?.game;
  const typed = old?.source === "own" && !old.moves && !old.hints && !(await find(old.id)) ? old.puzzle : "";
  for (const id of me.game ? [forTab.get("game", me.game), me.game] : []) {
    const game = await find(id);
    if (game) {
      open(game, typed ? [" Or play ", html("a", { href: `#play?puzzle=${typed}` }, "the one you entered"), "."] : []);
      return;
    }
  }
  table.open(undefined);
  await (typed ? start({ puzzle: typed }) : startAny());
}

/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/**
 * Runs changes of game one after another, and across tabs where the browser can:
 * two at once from a new visitor would make two guests, and lose one.
 * @param {() => Promise<void>} job
 */
async function inTurn(job) {
  const done = queue.then(async () => await (navigator.locks ? navigator.locks.request("ninefold.deal", job) : job()));
  queue = Promise.allSettled([done]);
  await done;
}

/**
 * Starts a link's puzzle. If the server cannot take it just now, the error is
 * thrown, and the link stays in the address for the next try.
 * @param {string} text
 */
async function follow(text) {
  try {
    await start({ puzzle: puzzleInLink(text), resume: true });
  } catch (problem) {
    if (asApiError(problem).passing) throw problem;
    await resume();
    say(`That link does not work. ${asApiError(problem).message}`, "bad");
  }
}

/**
 * Shows the play view. A link may name a puzzle, or one of the player's games.
 * @param {URLSearchParams} link
 * @param {boolean} newPlayer
 */
export async function showPlay(link, newPlayer) {
  const [puzzle, id, address] = [link.get("puzzle"), link.get("game"), location.hash];
  if (id) forTab.set("game", id);
  if (puzzle !== null) await inTurn(() => follow(puzzle));
  else if (id || newPlayer || !table.session) await inTurn(resume);
  else present();
  // A reload must resume the game, not follow the link again.
  if (link.size && location.hash === address) history.replaceState(null, "", "#play");
}

let dealing = false;

/** @param {boolean} daily */
async function deal(daily) {
  if (dealing) return;
  dealing = true;
  const request = { band: band.value, daily };
  try {
    await inTurn(() => start(request));
  } catch (problem) {
    say(asApiError(problem).message, "bad");
  } finally {
    dealing = false;
  }
}

// After a choice by finger or mouse, every key is the board's again.
let pointing = false;
band.addEventListener("pointerdown", () => (pointing = true));
band.addEventListener("keydown", () => (pointing = false));
band.addEventListener("change", () => {
  forBrowser.set("band", band.value);
  if (pointing) table.board.focus();
});
onClick("new", () => deal(false));
onClick("daily", () => deal(true));
onClick("finish-next", () => deal(false));
onClick("finish-register", () => openLogin(true));
