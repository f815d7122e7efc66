// The card that takes the place of the controls when a game is over.

import { asApiError, call } from "./api.js";
import { byId, figures, fill, html } from "./dom.js";
import { duration, shelfName } from "./format.js";
import { isRegistered } from "./login.js";
import { fetchStats } from "./stats.js";

/** @import { Session } from "./session.js" */
/** @import { Entry, Game } from "./types.js" */

const UNRANKED = {
  own: "Entered and shared puzzles stay off the leaderboard.",
  seen: "You had met this puzzle before, so it stays off the leaderboard.",
  hints: "Games with hints stay off the leaderboard.",
  revealed: "This game does not count as solved.",
};

/** @param {Game} game */
function headline({ completed, revealed, mistakes, hints }) {
  if (revealed) return "The solution";
  // Only the server can count the mistakes, and it may not have heard yet.
  return !completed || mistakes || hints ? "Solved!" : "Flawless!";
}

/** @param {Game} game */
async function praise(game) {
  const stats = await fetchStats(game.kind);
  const band = stats.bands.find(({ band: name }) => name === game.band);
  if (band?.solved === 1) return `Your first ${shelfName(game)} puzzle.`;
  if (game.source !== "own" && band?.best_ms === game.elapsed_ms) return `Your best ${shelfName(game)} time yet.`;
  return stats.streak > 1 ? `${stats.streak} days in a row.` : "";
}

/** @param {Game} game */
async function standing(game) {
  if (game.unranked) return UNRANKED[game.unranked];
  if (!isRegistered()) return "Register to keep your games and join the leaderboard.";
  const { kind, band } = game;
  for (const period of game.day === game.today ? ["daily", "all"] : ["all"]) {
    /** @type {{entries: Entry[]}} */
    const { entries } = await call("GET", `leaderboard?${new URLSearchParams({ kind, band, period })}`);
    const mine = entries.find((entry) => entry.you);
    const which = period === "daily" ? "today's" : "the";
    if (mine) return `You are number ${mine.rank} on ${which} ${shelfName(game)} leaderboard.`;
  }
  return "";
}

/** @param {Session} session */
export async function showFinish(session) {
  const { game } = session;
  const card = byId("finish");
  card.dataset.game = game.id;
  card.classList.toggle("revealed", game.revealed);
  byId("finish-title").textContent = headline(game);
  byId("finish-register").hidden = isRegistered();
  const mistakes = game.completed ? game.mistakes : "…";
  const score = { Time: duration(session.elapsed()), Mistakes: mistakes, Hints: game.hints };
  fill(byId("finish-figures"), ...figures(score));
  fill(byId("finish-note"), game.revealed && UNRANKED.revealed, !game.completed && "Saving the game…");
  if (game.revealed || !game.completed) return;
  try {
    const [best, place] = await Promise.all([praise(game), standing(game)]);
    if (card.dataset.game === game.id) fill(byId("finish-note"), html("strong", {}, best), place);
  } catch (problem) {
    asApiError(problem); // The card does without its note.
  }
}
