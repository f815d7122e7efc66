// Motion that marks a success. None of it runs for a player who asks for less.

import { html } from "./dom.js";

/** @import { Board } from "./board.js" */

const COLOURS = ["#4c64e0", "#ffc94d", "#35b779", "#f0616d", "#a879f0"];

const still = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/**
 * Sends a wave of colour through cells, outwards from one.
 * @param {Board} board
 * @param {number[]} cells
 * @param {number} origin
 */
export function ripple(board, cells, origin, colour = "#4c64e066") {
  if (still()) return;
  const { rules } = board;
  for (const cell of cells) {
    const down = rules.rowOf(cell) - rules.rowOf(origin);
    const distance = Math.hypot(down, rules.columnOf(cell) - rules.columnOf(origin));
    board.element(cell).animate([{ offset: 0.35, backgroundColor: colour }], { duration: 550, delay: distance * 50 });
  }
}

/** @param {Element} source Where the confetti bursts from. */
export function confetti(source) {
  if (still()) return;
  const { x, y, width, height } = source.getBoundingClientRect();
  const layer = html("div", { class: "confetti", "aria-hidden": "true" });
  document.body.append(layer);
  const flights = Array.from({ length: 110 }, (_, i) => {
    const piece = layer.appendChild(html("i"));
    piece.style.left = `${x + width / 2}px`;
    piece.style.top = `${y + height / 2}px`;
    piece.style.background = COLOURS[i % COLOURS.length];
    const across = (Math.random() - 0.5) * width * 1.5;
    const up = (Math.random() * 0.75 - 0.1) * height;
    const spin = `${Math.random()} ${Math.random()} 1`;
    const turns = 2 + Math.random() * 3;
    return piece.animate([
      { translate: "0 0", rotate: `${spin} 0turn`, easing: "cubic-bezier(.1, .8, .4, 1)" },
      { translate: `${across * 0.8}px ${-up}px`, opacity: 1, offset: 0.3, easing: "ease-in" },
      { translate: `${across}px ${height * 0.9 - up}px`, rotate: `${spin} ${turns}turn`, opacity: 0 },
    ], { duration: 1900 + Math.random() * 1100, fill: "forwards" }).finished;
  });
  void Promise.allSettled(flights).then(() => layer.remove());
}
