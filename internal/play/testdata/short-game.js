// Plays the main flows on the page that loads it, and posts what went wrong, or "ok".

const $ = (selector) => document.querySelector(selector);
const board = (id = "#board") =>
  [...document.querySelectorAll(`${id} .digit`)].map((digit) => digit.textContent || ".").join("");
const report = (text) => fetch("verdict", { method: "POST", body: text });
const SOLUTION = "534678912672195348198342567859761423426853791713924856961537284287419635345286179";

async function until(what, holds) {
  for (let tries = 0; !holds(); tries++) {
    if (tries > 1000) throw new Error(`no ${what}; the status line says: ${$("#status").textContent}`);
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
}

const see = (selector, text) => until(`"${text}" in ${selector}`, () => $(selector)?.textContent.includes(text));
const saved = () => until("saved move", () => !Object.keys(localStorage).some((key) => key.includes("outbox")));

function enter(cell, digit) {
  for (const type of ["pointerdown", "mousedown"]) $(`#board [data-cell="${cell}"]`).dispatchEvent(new Event(type));
  $(`#pad [data-digit="${digit}"]`).click();
}

let clock = 0;

/** Taps a control twice, 150 ms apart by the events' stamps, however long it waits between them. */
async function doubleTap(selector, between = () => {}) {
  $(selector).scrollIntoView({ block: "nearest" });
  const { x, y, width, height } = $(selector).getBoundingClientRect();
  const [clientX, clientY] = [x + width / 2, y + height / 2];
  const tap = (value) => {
    const target = document.elementFromPoint(clientX, clientY);
    for (const type of ["pointerdown", "mousedown", "click"]) {
      const event = new MouseEvent(type, { bubbles: true, cancelable: true, detail: 1, clientX, clientY });
      target.dispatchEvent(Object.defineProperty(event, "timeStamp", { value }));
    }
  };
  tap((clock += 5000));
  await between();
  tap(clock + 150);
}

async function resize(width, height) {
  Object.assign(frameElement, { width, height });
  await until("new size", () => innerWidth === width && innerHeight === height);
}

function onScreen(...selectors) {
  for (const selector of selectors) {
    const box = $(selector).getBoundingClientRect();
    if (!box.height || box.top < -1 || box.bottom > innerHeight + 1 || box.right > innerWidth + 1) {
      throw new Error(`at ${innerWidth} x ${innerHeight}, ${selector} is at ${JSON.stringify(box)}`);
    }
  }
}

async function hintUpTo(title) {
  for (let level = 1; $("#hint-card").hidden || $("#hint-title").textContent !== title; level++) {
    $("#hint").click();
    await see("#announcer", `step ${level} of`);
  }
}

async function begin() {
  await until("puzzle", () => board().startsWith("53..7"));
  const box = $("#board").getBoundingClientRect();
  await until("square board", () => box.width > 200 && Math.abs(box.width - box.height) < 2);
  const style = getComputedStyle($("#undo"));
  await until("button whose text cannot be selected", () => (style.webkitUserSelect ?? style.userSelect) === "none");
  await doubleTap("#auto");
  enter(2, 1);
  await see("#status", "r1c3 is a mistake");
  await saved();
  sessionStorage.begun = "yes";
  location.reload();
}

async function finishOnAPhone() {
  await until("game after the reload", () => board().startsWith("531.7"));
  $("#undo").click();
  await until("marks", () => $('#board [data-cell="2"]').ariaLabel.endsWith("notes 1 2 4"));
  for (const [width, height] of [[320, 568], [375, 553]]) {
    await resize(width, height);
    $("#hint-close").click();
    await hintUpTo("Why it works");
    onScreen("#board", "#board ~ .columns", "#hint-next", "#hint-text");
  }
  await doubleTap("#hint-next", () => see("#hint-next", "Place the"));
  await until("board with no new digit", () => board().replaceAll(".", "").length === 30);
  $("#hint-close").click();
  await doubleTap("#pause");
  await until("pause", () => !$("#veil").hidden);
  $("#resume").click();
  [...board()].forEach((digit, cell) => digit === "." && enter(cell, SOLUTION[cell]));
  await see("#finish", "stay off the leaderboard");
}

async function registerAndLookRound() {
  $("#finish-register").click();
  [$("#username").value, $("#password").value] = ["ada", "correct horse"];
  $("#login-submit").click();
  await see("#toast", "logged in as ada");
  location.hash = "#stats";
  await see("#view-stats", "Puzzles solved1");
  location.hash = "#leaderboard";
  await see(".ranking", "No times");
  location.hash = "#practice?technique=pointing";
  await see("#exercise-heading", "Your turn");
  await doubleTap("#exercise-show", () => see("#exercise-heading", "The answer"));
  onScreen("#exercise-board", "#exercise-text");
  location.hash = "#play";
  await until("game", () => !$("#view-play").hidden && $('#kind [value="killer"]'));
}

async function playAKiller() {
  $("#kind").value = "killer";
  $("#kind").dispatchEvent(new Event("change"));
  await doubleTap("#new", () => see("#game-title", "killer"));
  await see("#cage", "cell");
  $("#auto").click();
  const [sum, marks] = [".sum", ".marks"].map((part) => $(`#board [data-cell="0"] ${part}`).getBoundingClientRect());
  await until("sum above the marks", () => sum.height > 0 && sum.bottom <= marks.top + 0.5);
  $("#share").click();
  $("#share-dialog").close();
  $("#own").click();
  $("#own-text").value = $("#share-link").value.split("puzzle=")[1];
  $("#own-text").dispatchEvent(new Event("input"));
  await until("cages in the preview", () => $("#own-board .sum"));
}

async function finish() {
  await finishOnAPhone();
  await registerAndLookRound();
  await playAKiller();
  await report("ok");
}

addEventListener("error", (event) => report(event.message));
addEventListener("unhandledrejection", (event) => report(String(event.reason)));
void (sessionStorage.begun ? finish() : begin());
