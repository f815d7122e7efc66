// Light or dark: the system's choice, until the player makes another.

import { forBrowser } from "./storage.js";

const root = document.documentElement;
root.dataset.theme = forBrowser.get("theme", "system");

export function switchTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const current = root.dataset.theme === "system" ? system : root.dataset.theme;
  const next = current === "dark" ? "light" : "dark";
  root.dataset.theme = next === system ? "system" : next;
  forBrowser.set("theme", root.dataset.theme);
}
