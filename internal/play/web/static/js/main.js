// Shows the view that the address names: #play, #practice?technique=x-wing.

import { whoAmI } from "./account.js";
import { asApiError } from "./api.js";
import { table } from "./controls.js";
import { showPlay } from "./dealer.js";
import { byId, onClick } from "./dom.js";
import { isTaken } from "./keys.js";
import { showLeaderboard } from "./leaderboard.js";
import { hideBanner, openDialog, showBanner } from "./notices.js";
import "./own-puzzle.js";
import { showPractice } from "./practice.js";
import { showStats } from "./stats.js";
import { switchTheme } from "./theme.js";

/** @type {Record<string, (link: URLSearchParams, newPlayer: boolean) => unknown>} */
const VIEWS = { play: showPlay, practice: showPractice, stats: showStats, leaderboard: showLeaderboard };

// Whether the game on the table may be another player's than the cookie's.
let newPlayer = true;

async function route() {
  const [named, query] = location.hash.slice(1).split("?");
  const view = Object.hasOwn(VIEWS, named) ? named : "play";
  for (const name of Object.keys(VIEWS)) byId(`view-${name}`).hidden = name !== view;
  for (const link of document.querySelectorAll("nav a")) link.ariaCurrent = link.getAttribute("href") === `#${view}` ? "page" : null;
  document.title = view === "play" ? "Ninefold Sudoku" : `${byId(`view-${view}`).ariaLabel} · Ninefold Sudoku`;
  if (!table.session?.outbox.moves.length) hideBanner();
  if (!newPlayer || view !== "play") table.syncClock();
  try {
    if (newPlayer) await whoAmI();
    await VIEWS[view](new URLSearchParams(query), newPlayer);
    if (view === "play") newPlayer = false;
  } catch (problem) {
    showBanner(asApiError(problem).message, "Try again", route);
  }
}

addEventListener("hashchange", route);
addEventListener("accountchange", () => {
  newPlayer = true;
  void route();
});
onClick("theme", switchTheme);
onClick("help", () => openDialog("help-dialog"));
document.addEventListener("keydown", (event) => event.key === "?" && !isTaken(event, document.body) && openDialog("help-dialog"));
void route();
