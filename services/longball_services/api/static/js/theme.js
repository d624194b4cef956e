// Light or dark follows the system until the reader chooses the other.

import { redraw } from "./redraw.js";

const STORED_AS = "longball-theme";
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
const systemTheme = () => (systemIsDark.matches ? "dark" : "light");

let chosen = withStorage((storage) => storage.getItem(STORED_AS));

export const theme = () => chosen || systemTheme();
export const otherTheme = () => (theme() === "dark" ? "light" : "dark");

export function switchTheme() {
  chosen = otherTheme() === systemTheme() ? "" : otherTheme();
  withStorage((storage) => storage.setItem(STORED_AS, chosen));
  redraw();
}

function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null; // a browser that blocks cookies refuses this too
  }
}

systemIsDark.addEventListener("change", redraw);
