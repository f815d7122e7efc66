// The game in front of the player: what is shown of it, and how it comes to change.

import { asApiError } from "./api.js";
import { Board } from "./board.js";
import { showCage } from "./cage-line.js";
import { confetti, ripple } from "./celebrate.js";
import { byId } from "./dom.js";
import { showFinish } from "./finish.js";
import { capital, dayName, duration, shelfName } from "./format.js";
import { HintCard } from "./hint-card.js";
import { openLogin, wasGuest, whoAmI } from "./login.js";
import { hideBanner, say, showBanner } from "./notices.js";
import { sendEverything } from "./outbox.js";
import { Pad } from "./pad.js";
import { digitsOf, notesOf } from "./position.js";
import { CLASSIC, parseGrid, symbolOf } from "./rules.js";
import { Session } from "./session.js";
import { forTab } from "./storage.js";

/** @import { ApiError } from "./api.js" */
/** @import { Message } from "./outbox.js" */
/** @import { Game, Hint, OpenedGame, Square } from "./types.js" */

const TIMER_REDRAW_MS = 250;

/** What Check holds against a cell lasts while this stays the same. */
export const stateOf = (/** @type {Square} */ { digit, struck }) => (digit ? `digit ${digit}` : `struck ${struck}`);

/** @param {Game} game */
function titleOf(game) {
  if (!game.day) return capital(shelfName(game));
  return game.day === game.today ? `Daily ${shelfName(game)}` : `${capital(shelfName(game))} of ${dayName(game.day)}`;
}

export class Table {
  /** @type {Session | undefined} */
  session;
  noting = false;
  /** Whether the pad shows what fits in the selected cell. */
  asking = false;
  /** @type {Map<number, string>} The cells that Check found wrong, with the state of each. */
  wrong = new Map();
  board;
  card = new HintCard(() => this.show());
  #pad;
  /** @type {{text: string, scene: string} | undefined} What the status line last said about the board as it stood. */
  #finding;
  #overShown = false;

  /** @param {(digit: number, shifted: boolean) => void} onDigit */
  constructor(onDigit) {
    this.#pad = new Pad(byId("pad"), onDigit);
    this.board = new Board(byId("board"), () => {
      this.asking = false;
      this.show();
    });
    this.board.zoomBy(byId("zoom"));
    setInterval(() => this.#showTime(), TIMER_REDRAW_MS);
    document.addEventListener("visibilitychange", () => {
      this.syncClock();
      void sendEverything();
    });
    new MutationObserver(() => this.syncClock()).observe(document.body, { subtree: true, attributeFilter: ["open"] });
    addEventListener("pagehide", () => this.session?.stepAway());
    addEventListener("pageshow", () => this.syncClock());
    addEventListener("online", sendEverything);
    addEventListener("logout", () => {
      this.noting = false;
      say("");
      this.open(undefined);
    });
    this.show();
  }

  /** The session, if it takes moves now. */
  get live() {
    return this.session?.over || this.session?.clock === "paused" ? undefined : this.session;
  }

  /** @param {OpenedGame} [game] None clears the table. */
  open(game) {
    if (game && game.id === this.session?.game.id) {
      this.session.accept(game);
    } else {
      this.session?.close();
      this.session = game && new Session(game, {
        changed: (before, saved) => this.#changed(before, saved),
        failed: (error, refused) => this.#failed(error, refused),
      });
      this.wrong.clear();
      this.asking = false;
      this.board.selected = Math.max(game?.board.indexOf(".") ?? 0, 0);
      this.setHint(undefined);
    }
    forTab.set("game", game?.id);
    hideBanner();
    if (this.session?.over) void showFinish(this.session);
    void this.session?.outbox.send();
    this.syncClock();
  }

  /** The clock runs only while the board can be seen. */
  syncClock() {
    const unseen = document.hidden || byId("view-play").hidden || document.querySelector("dialog[open]");
    this.live?.setClock(unseen ? "away" : "running");
  }

  /**
   * Says something about the position, for as long as it stands. An answer to
   * What fits also goes when another cell is selected.
   * @param {string} text
   * @param {"" | "good" | "bad"} tone
   */
  sayWhileTrue(text, tone = "") {
    say(text, tone);
    this.#finding = { text, scene: this.#scene() };
    this.show();
  }

  #scene() {
    return String([this.asking, this.session?.position().squares.map(stateOf)]);
  }

  #dropStaleFinding() {
    if (!this.#finding || this.#finding.scene === this.#scene()) return;
    if (byId("status").textContent === this.#finding.text) say("");
    [this.#finding, this.asking] = [undefined, false];
  }

  /** @param {Hint | undefined} hint */
  setHint(hint) {
    const focusInCard = byId("hint-card").contains(document.activeElement);
    if (hint && this.session) this.card.open(hint, this.session.position());
    else this.card.close();
    this.show();
    if (!hint && focusInCard) this.board.focus();
  }

  /**
   * @param {Game} before
   * @param {Message} [saved]
   */
  #changed(before, saved) {
    const { session, card } = this;
    if (!session) return;
    const position = session.position();
    const justOver = session.over && !this.#overShown;
    if (saved && !session.outbox.hasMoves) hideBanner();
    if (card.isStale(position)) this.setHint(undefined);
    card.remark(position);
    this.show();
    if (justOver || session.game.completed !== before.completed) void showFinish(session);
    if (justOver) this.#celebrate(session);
    else if (saved?.changes && !session.over) this.#remark(session, saved.changes, before);
    if (before.day === before.today && session.game.today > before.today) say("A new day has begun, with a new daily.");
  }

  /**
   * Says what the server made of a move. By now it may be several moves ago.
   * @param {Session} session
   * @param {NonNullable<Message["changes"]>} changes
   * @param {Game} before
   */
  #remark(session, changes, before) {
    const { rules } = session;
    const [saved, shown] = [parseGrid(session.game.board), session.digits()];
    const digitChanges = changes.filter(({ from, to }) => from.digit !== to.digit);
    const blocked = digitChanges.find(({ cell, to }) => saved[cell] !== to.digit);
    const only = digitChanges.length === 1 ? digitChanges[0] : undefined;
    if (blocked) {
      say(`${rules.nameOf(blocked.cell)} was changed in another tab or device, and stays as it is.`, "bad");
    } else if (digitChanges.length && !session.outbox.hasMoves && !shown.includes(0)) {
      this.sayWhileTrue("The board is full, but something is wrong. Check or Hint will find it.", "bad");
    } else if (session.game.mistakes > before.mistakes && only?.to.digit && shown[only.cell] === only.to.digit) {
      this.sayWhileTrue(`The ${symbolOf(only.to.digit)} in ${rules.nameOf(only.cell)} is a mistake.`, "bad");
    }
  }

  /** @param {Session} session */
  #celebrate(session) {
    byId("finish-next").scrollIntoView({ block: "nearest" });
    if (session.game.revealed) {
      say("This is the solution.");
      return;
    }
    say(`Solved in ${duration(session.elapsed())}. Well done!`, "good");
    ripple(this.board, session.rules.cells, this.board.selected, "#ffc94dbb");
    confetti(byId("board"));
  }

  /**
   * @param {ApiError} error
   * @param {boolean} refused Whether the server refused a move for good.
   */
  #failed(error, refused) {
    if (refused) {
      say(`That move was refused. ${error.message}`, "bad");
      this.show();
    } else if (error.status === 401 || error.status === 404) {
      whoAmI().catch(asApiError);
      const text = wasGuest()
        ? "Your time as a guest has ended, so this game cannot be saved. Start a new puzzle, or log in."
        : "Your login has ended, so moves are not being saved. Log in again, and they will be.";
      showBanner(text, "Log in", openLogin);
    } else if (this.session?.outbox.hasMoves) {
      showBanner("A move could not be saved. Keep playing: it will be sent again.", "Try now", sendEverything);
    }
  }

  show() {
    this.#dropStaleFinding();
    const { session, board } = this;
    const rules = session?.rules ?? CLASSIC;
    const paused = session?.clock === "paused" && !session.over;
    // A paused board is blank, to a screen reader as well.
    const position = paused ? undefined : session?.position();
    const digits = position ? digitsOf(position) : rules.blank;
    const notes = position ? notesOf(position) : rules.blank;
    this.#overShown = Boolean(session?.over);
    const stillWrong = (/** @type {number} */ cell) =>
      position && this.wrong.get(cell) === stateOf(position.squares[cell]);
    board.show({
      rules,
      digits,
      notes,
      struck: position?.squares.map(({ struck }) => struck),
      givens: session && position ? session.givens : rules.blank,
      wrong: new Set(rules.cells.filter(stillWrong)),
      drawing: this.card.drawing,
      calm: !this.live,
    });
    const fits = this.asking ? rules.fittingSums(digits, board.selected) : 0;
    this.#pad.show({ rules, digits: this.live && digits, noting: this.noting, noted: notes[board.selected], fits });
    showCage(byId("cage"), rules, digits, this.live && board.selected);
    this.#showControls(paused, Boolean(position?.autoFill));
    this.#showScore(session?.game);
  }

  /**
   * @param {boolean} paused
   * @param {boolean} autoFill
   */
  #showControls(paused, autoFill) {
    const over = this.#overShown;
    byId("board").classList.toggle("noting", this.noting);
    byId("board").inert = paused;
    byId("veil").hidden = !paused;
    byId("finish").hidden = !over;
    byId("controls").hidden = byId("actions").hidden = byId("pause").hidden = over;
    byId("pause").ariaLabel = paused ? "Resume" : "Pause";
    byId("pause-icon").setAttribute("href", paused ? "#i-play" : "#i-pause");
    byId("notes").ariaPressed = String(this.noting);
    byId("auto").ariaPressed = String(autoFill);
    // A button that is truly disabled would drop the keyboard's focus.
    for (const button of document.querySelectorAll("#controls button, #actions button")) {
      button.ariaDisabled = String(!this.live);
    }
    byId("undo").ariaDisabled = String(!this.live?.history.can("undo"));
    byId("redo").ariaDisabled = String(!this.live?.history.can("redo"));
  }

  /** @param {Game} [game] */
  #showScore(game) {
    byId("game-title").textContent = game ? titleOf(game) : "Sudoku";
    byId("game-rating").textContent = game?.er ? game.er.toFixed(1) + (game.er_exact ? "" : "+") : "";
    byId("mistakes").textContent = String(game?.mistakes ?? 0);
    byId("hints").textContent = String(game?.hints ?? 0);
    this.#showTime();
  }

  #showTime() {
    byId("timer").textContent = duration(this.session?.elapsed() ?? 0);
  }
}
