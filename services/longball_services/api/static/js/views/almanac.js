// What the pages of players, leaders and parks share.

import { h } from "../dom.js";
import { prose, select } from "./parts.js";

export const SLOW_AT_FIRST = "Loading… The first look at a season takes a few seconds.";

export function seasonPicker(season, seasons, choose) {
  const years = [...new Set(seasons)].sort((a, b) => b - a).map(String);
  return select(
    "Season",
    String(season),
    years.map((year) => [year, year]),
    choose,
  );
}

export const notes = (texts) => texts.map((text) => h("p.notice", prose(text)));
