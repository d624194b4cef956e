// One day of the track record: each starter's forecast beside what he did.

import { apiUrl, resource } from "../api.js";
import { h } from "../dom.js";
import { count, day, fixed, percent } from "../format.js";
import { download, empty, figures, homeRunTag, panel, pending, playerLink } from "./parts.js";
import { headColumn, numberColumn, table, textColumn } from "./table.js";

const TOP = 10;
const COLUMNS = [
  headColumn("Hitter", (row) => playerLink(row.batter_id, row.name), { class: "wraps" }),
  textColumn("Team", (row) => row.team),
  numberColumn("Batted", (row) => row.slot, { class: "medium" }),
  numberColumn("Chance", (row) => h("b", percent(row.probability_if_starts))),
  numberColumn("Formula", (row) => percent(row.formula_probability_if_starts), {
    class: "medium muted",
  }),
  numberColumn(
    "Result",
    (row) => homeRunTag(row.home_runs ?? Number(row.homered)) || h("small", "None"),
  ),
];

export function recordDayView(date) {
  const found = resource(`track-record/days/${date}`);
  const title = found.data ? `Track record for ${day(date)}` : "Track record";
  const body = [
    h(
      "div.heading",
      h("div", h("h1", title), h("p", h("a", { href: "#/record" }, "Every day"))),
      found.data && download(apiUrl("track-record.csv", { since: date, until: date })),
    ),
    !found.data
      ? pending(found)
      : found.data.hitters.length
        ? starters(found.data.hitters)
        : empty("No game was graded on this day."),
  ];
  return { title, body };
}

function starters(rows) {
  const tally = (label, among) => {
    const expected = among.reduce((sum, row) => sum + row.probability_if_starts, 0);
    const homered = among.filter((row) => row.homered).length;
    return [
      label,
      `${count(homered)} of ${among.length}`,
      `${fixed(expected, 1)} were expected to`,
    ];
  };
  const homered = rows.filter((row) => row.homered);
  return [
    figures([tally("Starters who homered", rows), tally("Of the top ten", rows.slice(0, TOP))]),
    h(
      "div.columns",
      h("div", panel("Who homered", table("Starters who homered", COLUMNS, homered))),
      panel("Every starter", table("All starters", COLUMNS, rows)),
    ),
  ];
}
