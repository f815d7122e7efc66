// Plays a short game on the page that loads it, and posts what went wrong, or "ok".

const $ = (selector) => document.querySelector(selector);
const board = () => [...document.querySelectorAll("#board .digit")].map((digit) => digit.textContent || ".").join("");
const report = (text) => fetch("verdict", { method: "POST", body: text });
const SOLUTION = "534678912672195348198342567859761423426853791713924856961537284287419635345286179";

async function until(what, holds) {
  for (let tries = 0; !holds(); tries++) {
    if (tries > 1000) throw new Error(`no ${what}; the status line says: ${$("#status").textContent}`);
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
}

function enter(cell, digit) {
  $(`#board [data-cell="${cell}"]`).dispatchEvent(new Event("pointerdown"));
  $(`#pad [data-digit="${digit}"]`).click();
}

async function begin() {
  await until("puzzle", () => board().startsWith("53..7"));
  const box = $("#board").getBoundingClientRect();
  await until("square board", () => box.width > 200 && Math.abs(box.width - box.height) < 2);
  const style = getComputedStyle($("#undo"));
  await until("button whose text cannot be selected", () => (style.webkitUserSelect ?? style.userSelect) === "none");
  $("#auto").click();
  enter(2, 1);
  await until("mistake", () => $("#status").textContent.includes("r1c3 is a mistake"));
  await until("saved move", () => !Object.keys(localStorage).some((key) => key.includes("outbox")));
  sessionStorage.begun = "yes";
  location.reload();
}

async function finish() {
  await until("game after the reload", () => board().startsWith("531.7"));
  $("#undo").click();
  await until("marks", () => $('#board [data-cell="2"]').ariaLabel.endsWith("notes 1 2 4"));
  $("#hint").click();
  await until("hint", () => $("#hint-title").textContent === "Where to look");
  [...board()].forEach((digit, cell) => digit === "." && enter(cell, SOLUTION[cell]));
  await until("finish", () => $("#finish").textContent.includes("stay off the leaderboard"));
  await report("ok");
}

addEventListener("error", (event) => report(event.message));
addEventListener("unhandledrejection", (event) => report(String(event.reason)));
void (sessionStorage.begun ? finish() : begin());
