// Shows the view that the address names: #play, #practice?technique=x-wing.

import "./account.js";
import { asApiError } from "./api.js";
import { loadShelves } from "./choice.js";
import { table } from "./controls.js";
import { showPlay } from "./dealer.js";
import { byId, fill, onClick } from "./dom.js";
import { isTaken } from "./keys.js";
import { showLeaderboard } from "./leaderboard.js";
import { openLogin, whoAmI } from "./login.js";
import { hideBanner, openDialog, showBanner } from "./notices.js";
import { sendEverything } from "./outbox.js";
import "./own-puzzle.js";
import { showPractice } from "./practice.js";
import { showStats } from "./stats.js";
import { switchTheme } from "./theme.js";

/** @type {Record<string, (link: URLSearchParams, newPlayer: boolean) => Promise<void>>} */
const VIEWS = { play: showPlay, practice: showPractice, stats: showStats, leaderboard: showLeaderboard };

// Whether the game on the table may be another player's than the cookie's.
let newPlayer = true;
let awaitingServer = false;
let viewsLoading = 0;

/** @param {1 | -1} change */
function countLoading(change) {
  viewsLoading += change;
  byId("views").ariaBusy = String(viewsLoading > 0);
}

/** @param {string} view */
function reveal(view) {
  for (const name of Object.keys(VIEWS)) byId(`view-${name}`).hidden = name !== view;
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.getAttribute("href") === `#${view}` ? "page" : null;
  }
  document.title = view === "play" ? "Ninefold Sudoku" : `${byId(`view-${view}`).ariaLabel} · Ninefold Sudoku`;
}

async function route() {
  const [, named, query] = /^#?([^?]*)\??(.*)$/s.exec(location.hash) ?? [];
  const view = Object.hasOwn(VIEWS, named) ? named : "play";
  reveal(view);
  awaitingServer = false;
  if (!table.session?.outbox.hasMoves) hideBanner();
  if (!newPlayer || view !== "play") table.syncClock();
  countLoading(1);
  try {
    if (newPlayer) await whoAmI();
    await VIEWS[view](new URLSearchParams(query), newPlayer);
    if (view === "play") newPlayer = false;
  } catch (problem) {
    const error = asApiError(problem);
    awaitingServer = error.passing;
    if (error.status !== 401) {
      showBanner(error.message, "Try again", route);
      return;
    }
    clearPages();
    showBanner(error.message, "Log in", openLogin);
    whoAmI().catch(asApiError);
  } finally {
    countLoading(-1);
  }
}

/** Nothing of one player's may be on show for the next. */
function clearPages() {
  for (const page of document.querySelectorAll(".page")) fill(page);
}

addEventListener("hashchange", route);
addEventListener("serverback", () => awaitingServer && route());
addEventListener("accountchange", () => {
  newPlayer = true;
  clearPages();
  void sendEverything();
  void route();
});
onClick("theme", switchTheme);
onClick("help", () => openDialog("help-dialog"));
document.addEventListener("keydown", (event) => {
  if (event.key === "?" && !isTaken(event, document.body)) openDialog("help-dialog");
});
void sendEverything();
void loadShelves();
void route();
