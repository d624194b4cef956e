// Light or dark follows the system until the reader chooses the other.

import { redraw } from "./redraw.js";

const STORED_AS = "longball-theme";
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
const systemTheme = () => (systemIsDark.matches ? "dark" : "light");

export const theme = () => localStorage.getItem(STORED_AS) ?? systemTheme();
export const otherTheme = () => (theme() === "dark" ? "light" : "dark");

export function switchTheme() {
  if (otherTheme() === systemTheme()) localStorage.removeItem(STORED_AS);
  else localStorage.setItem(STORED_AS, otherTheme());
  redraw();
}

systemIsDark.addEventListener("change", redraw);
