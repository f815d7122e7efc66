// The game in front of the player: what is shown of it, and how it comes to change.

import { openLogin, whoAmI } from "./account.js";
import { asApiError } from "./api.js";
import { Board } from "./board.js";
import { confetti, ripple } from "./celebrate.js";
import { byId } from "./dom.js";
import { showFinish } from "./finish.js";
import { capital, duration } from "./format.js";
import { hideHintCard, showHintCard } from "./hint-card.js";
import { hideBanner, say, showBanner } from "./notices.js";
import { Pad } from "./pad.js";
import { CELLS, fillNotes, fitting } from "./rules.js";
import { Session } from "./session.js";
import { forBrowser, forTab } from "./storage.js";

/** @import { ApiError } from "./api.js" */
/** @import { Game, Hint } from "./types.js" */

const BLANK = CELLS.map(() => 0);

export class Table {
  /** @type {Session | undefined} */
  session;
  noting = false;
  autoFill = forBrowser.get("autoFill", false);
  /** Whether the pad shows what fits in the selected cell. */
  asking = false;
  /** @type {Hint | undefined} */
  hint;
  /** @type {Map<number, number>} The wrong digits that Check found, by cell. */
  wrong = new Map();
  board;
  #pad;
  #digitsShown = "";

  /** @param {(digit: number, shifted: boolean) => void} onDigit */
  constructor(onDigit) {
    this.#pad = new Pad(byId("pad"), onDigit);
    this.board = new Board(byId("board"), () => {
      this.asking = false;
      this.show();
    });
    setInterval(() => this.#showTime(), 250);
    document.addEventListener("visibilitychange", () => this.syncClock());
    addEventListener("pagehide", () => this.session?.clock === "running" && this.session.setClock("away"));
    addEventListener("pageshow", () => this.syncClock());
    addEventListener("online", () => this.session?.outbox.send());
    this.show();
  }

  /** The session, if it takes moves now. */
  get live() {
    return this.session?.game.completed || this.session?.clock === "paused" ? undefined : this.session;
  }

  /** @param {Game} [game] None clears the table. */
  open(game) {
    if (game && game.id === this.session?.game.id) {
      this.session.accept(game);
    } else {
      this.session?.close();
      this.session = game && new Session(game, {
        changed: (before) => this.#changed(before),
        failed: (error, dropped) => this.#failed(error, dropped),
      });
      this.wrong.clear();
      this.board.selected = Math.max(game?.board.indexOf(".") ?? 0, 0);
      this.setHint(undefined);
    }
    forTab.set("game", game?.id);
    hideBanner();
    if (game?.completed) void showFinish(game);
    if (game?.moves === 0 && this.autoFill) this.live?.move("fill", fillNotes);
    void this.session?.outbox.send();
    this.syncClock();
  }

  /** The clock runs only while the board can be seen. */
  syncClock() {
    this.live?.setClock(document.hidden || byId("view-play").hidden ? "away" : "running");
  }

  /** @param {Hint | undefined} hint */
  setHint(hint) {
    const focusInCard = byId("hint-card").contains(document.activeElement);
    this.hint = hint;
    this.show();
    if (hint) showHintCard(hint);
    else hideHintCard();
    if (!hint && focusInCard) this.board.focus();
  }

  /** @param {Game} before */
  #changed(before) {
    if (!this.session) return;
    const { game, outbox } = this.session;
    const { digits } = this.session.position();
    if (!outbox.moves.length) hideBanner();
    if (this.hint && digits.join("") !== this.#digitsShown) this.setHint(undefined);
    this.show();
    if (game.completed && !before.completed) {
      this.#finish(game);
    } else if (game.moves > before.moves && !game.completed && !outbox.moves.length && !digits.includes(0)) {
      say("The board is full, but something is wrong. Check or Hint will find it.", "bad");
    } else if (game.mistakes > before.mistakes) {
      say("That digit is a mistake.", "bad");
    }
  }

  /** @param {Game} game */
  #finish(game) {
    void showFinish(game);
    byId("finish").scrollIntoView({ block: "nearest" });
    if (game.revealed) {
      say("This is the solution.");
      return;
    }
    say(`Solved in ${duration(game.elapsed_ms)}. Well done!`, "good");
    ripple(this.board, CELLS, this.board.selected, "#ffc94dbb");
    confetti(byId("board"));
  }

  /**
   * @param {ApiError} error
   * @param {boolean} dropped Whether the server refused a move for good.
   */
  #failed(error, dropped) {
    if (dropped) {
      say(`That move was refused. ${error.message}`, "bad");
      this.show();
    } else if (error.status === 401 || error.status === 404) {
      whoAmI().catch(asApiError);
      showBanner("Your login has ended, so moves are not being saved. Log in, and they will be.", "Log in", openLogin);
    } else {
      showBanner("A move could not be saved. Keep playing: it will be sent again.", "Try now", () => this.session?.outbox.send());
    }
  }

  show() {
    const { session, board } = this;
    const paused = session?.clock === "paused" && !session.game.completed;
    // A paused board is blank, to a screen reader as well.
    const position = session && !paused ? session.position() : { digits: BLANK, notes: BLANK };
    const { digits, notes } = position;
    this.#digitsShown = digits.join("");
    board.show({
      ...position,
      givens: session && !paused ? session.givens : BLANK,
      wrong: new Set(CELLS.filter((cell) => this.wrong.get(cell) === digits[cell])),
      drawing: this.hint?.drawing,
      calm: !this.live,
    });
    const fits = this.asking ? fitting(digits, board.selected) : 0;
    this.#pad.show({ digits: this.live && digits, noting: this.noting, noted: notes[board.selected], fits });
    this.#showControls(paused);
    this.#showScore(session?.game);
  }

  /** @param {boolean} paused */
  #showControls(paused) {
    const over = Boolean(this.session?.game.completed);
    byId("board").classList.toggle("noting", this.noting);
    byId("board").inert = paused;
    byId("veil").hidden = !paused;
    byId("finish").hidden = !over;
    byId("controls").hidden = byId("actions").hidden = byId("pause").hidden = over;
    byId("pause").ariaLabel = paused ? "Resume" : "Pause";
    byId("pause-icon").setAttribute("href", paused ? "#i-play" : "#i-pause");
    byId("notes").ariaPressed = String(this.noting);
    byId("auto").ariaPressed = String(this.autoFill);
    // A button that is truly disabled would drop the keyboard's focus.
    for (const button of document.querySelectorAll("#controls button, #actions button")) button.ariaDisabled = String(!this.live);
    byId("undo").ariaDisabled = String(!this.live?.history.done.length);
    byId("redo").ariaDisabled = String(!this.live?.history.undone.length);
  }

  /** @param {Game} [game] */
  #showScore(game) {
    byId("game-title").textContent = game ? capital(`${game.day ? "daily " : ""}${game.band}`) : "Sudoku";
    byId("game-rating").textContent = game ? game.er.toFixed(1) + (game.er_exact ? "" : "+") : "";
    byId("mistakes").textContent = String(game?.mistakes ?? 0);
    byId("hints").textContent = String(game?.hints ?? 0);
    this.#showTime();
  }

  #showTime() {
    byId("timer").textContent = duration(this.session?.elapsed() ?? 0);
  }
}
