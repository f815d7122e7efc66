// Which game is on the table: a resumed one, a new one, the day's, or one's own.

import { asApiError, call } from "./api.js";
import { choose, chosen, loadShelves } from "./choice.js";
import { table } from "./controls.js";
import { byId, html, onClick } from "./dom.js";
import { BANDS, dayName, shelfName } from "./format.js";
import { callAsPlayer, checkLogin, openLogin } from "./login.js";
import { say } from "./notices.js";
import { sendEverything } from "./outbox.js";
import { puzzleInLink } from "./share.js";
import { forTab } from "./storage.js";

/** @import { Child } from "./dom.js" */
/** @import { Game, OpenedGame } from "./types.js" */

/** @param {Game} game */
function greeting(game) {
  const { source, day, er } = game;
  if (game.completed) return "This game is over.";
  if (game.moves) return "Your game is as you left it.";
  const rates = er ? `rates ${er.toFixed(1)}:` : "is";
  if (source === "own") return `This puzzle has one solution, and ${rates} ${game.band}.`;
  if (day === game.today) return `Today's ${shelfName(game)} puzzle, the same for everyone.`;
  if (day) return `This was the daily of ${dayName(day)}. Daily has today's.`;
  return `Select a cell, then a digit.${game.kind === "classic" ? "" : " Tap the title for the rules."}`;
}

/**
 * @param {OpenedGame} game
 * @param {Child[]} remark
 */
function open(game, remark = []) {
  if (game.source !== "own") choose(game);
  say([greeting(game), ...remark]);
  table.open(game);
  present();
}

export function present() {
  if (document.querySelector("dialog[open]") || byId("view-play").hidden) return;
  table.board.focus();
  table.board.reveal();
  // On a short screen the header gives way to the board and its controls.
  scrollTo({ top: 0 });
  byId("view-play").scrollIntoView({ block: "nearest" });
}

/** @param {object} request */
export async function start(request) {
  await table.session?.outbox.send();
  /** @type {OpenedGame} */
  const game = await callAsPlayer("games", request);
  const old = table.session;
  const left = old && !old.over && old.game.id !== game.id && (old.game.moves > 0 || old.outbox.hasMoves);
  const link = left && html("a", { href: `#play?game=${old.game.id}` }, "Your last game");
  open(game, link ? [" ", link, " waits in Statistics."] : []);
}

/**
 * @param {string} id
 * @returns {Promise<OpenedGame | undefined>}
 */
async function find(id) {
  try {
    return await call("GET", `games/${encodeURIComponent(id)}`);
  } catch (problem) {
    if (asApiError(problem).status !== 404) throw problem;
    return undefined;
  }
}

/** The first game of a visit is of the chosen kind and band, or else of any that has puzzles. */
async function startAny() {
  try {
    await start(chosen());
  } catch (problem) {
    if (asApiError(problem).status !== 404) throw problem;
    const [shelf] = await loadShelves();
    if (shelf) await start({ kind: shelf.kind, band: BANDS.find((band) => shelf.bands[band]) });
    else say("There are no puzzles here yet, but you can enter your own.", "bad");
  }
}

/** Opens this tab's game, or the player's latest, or a new one. */
async function resume() {
  const me = await checkLogin();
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
 * Starts a link's puzzle, and returns what is wrong with the link, if anything.
 * Any other error is thrown, and the link stays in the address for the next try.
 * @param {string} text
 */
async function tryLink(text) {
  const link = puzzleInLink(text);
  if ("fault" in link) return link.fault;
  try {
    await start({ ...link, resume: true });
    return "";
  } catch (problem) {
    const { status, message } = asApiError(problem);
    if (status !== 400 && status !== 413) throw problem;
    const improper = /^This puzzle has (no|more than one) solution/.exec(message);
    return improper ? `Its puzzle has ${improper[1]} solution.` : "No puzzle can be read from it.";
  }
}

/** @param {string} text */
async function follow(text) {
  const fault = await tryLink(text);
  if (!fault) return;
  await resume();
  say(`That link does not work. ${fault} Ask for it again.`, "bad");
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
  if (id && id !== table.session?.game.id) say("That link is to a game of someone else's, or one that is gone.", "bad");
  // A reload must resume the game, not follow the link again.
  if (link.size && location.hash === address) history.replaceState(null, "", "#play");
}

let dealing = false;

/** @param {boolean} daily */
async function deal(daily) {
  if (dealing) return;
  dealing = true;
  const request = { ...chosen(), daily };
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
for (const select of [byId("kind"), byId("band")]) {
  select.addEventListener("pointerdown", () => (pointing = true));
  select.addEventListener("keydown", () => (pointing = false));
  select.addEventListener("change", () => pointing && table.board.focus());
}
onClick("new", () => deal(false));
onClick("daily", () => deal(true));
onClick("finish-next", () => deal(false));
onClick("finish-register", () => openLogin(true));
