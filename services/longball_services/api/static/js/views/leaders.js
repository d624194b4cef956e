// A season's leaders, and the way to any player's page.

import { amend, amendByTyping, link } from "../address.js";
import { resource } from "../api.js";
import { h } from "../dom.js";
import { average, count, fixed, points } from "../format.js";
import { notes, seasonPicker, SLOW_AT_FIRST } from "./almanac.js";
import { empty, field, panel, pending, select } from "./parts.js";
import { headColumn, numberColumn, table } from "./table.js";

const BOARDS = {
  power: "Power",
  home_runs: "Home runs",
  xwoba: "xwOBA per PA",
  xwoba_on_contact: "xwOBA on contact",
  over_speed_and_angle: "HR − xHR: speed, angle",
  over_direction_and_park: "HR − xHR: also park",
};
const ROLES = [
  ["hitter", "Hitters"],
  ["pitcher", "Pitchers"],
];
const tenths = (value) => fixed(value, 1);
const signed = (value) => points(value && value / 100);
// Field, label, how it is written, and the boards for which a phone shows it.
const FIGURES = [
  ["pa", "PA", count, ["power", "home_runs", "xwoba", "xwoba_on_contact"]],
  ["home_runs", "HR", count, Object.keys(BOARDS)],
  ["power", "Power", tenths, ["power", "home_runs"]],
  ["woba", "wOBA", average, []],
  ["xwoba", "xwOBA", average, ["xwoba"]],
  ["xwoba_on_contact", "On contact", average, ["xwoba_on_contact"]],
  ["expected_from_speed_and_angle", "xHR: speed, angle", tenths, ["over_speed_and_angle"]],
  ["over_speed_and_angle", "HR − xHR", signed, ["over_speed_and_angle"]],
  ["expected_with_direction_and_park", "xHR: also park", tenths, ["over_direction_and_park"]],
  ["over_direction_and_park", "HR − xHR", signed, ["over_direction_and_park"]],
];

export function leadersView(query) {
  const [season, role, by] = ["season", "role", "by"].map((name) => query.get(name));
  const found = resource("leaders", { season, role, by, min_pa: query.get("min_pa") });
  const { data } = found;
  const sought = query.get("q") ?? "";
  const oninput = ({ target }) => amendByTyping("q", target.value);
  const body = [
    h("h1", "Leaders"),
    h(
      "div.controls.almanac",
      field("Find a player", h("input", { type: "search", maxlength: 100, value: sought, oninput })),
      select("Of", role ?? "hitter", ROLES, (value) => amend({ role: value })),
      select("By", by ?? "power", Object.entries(BOARDS), (value) => amend({ by: value })),
      data && seasonPicker(data.season, data.seasons, (year) => amend({ season: year })),
    ),
    sought.trim() && matches(resource("player", { q: sought })),
    data ? [notes(data.notes), board(data, season)] : pending(found, SLOW_AT_FIRST),
  ];
  return { title: "Leaders", body };
}

function matches(found) {
  const entry = (person) => {
    const years = [...new Set([person.first_season, person.last_season])].join("–");
    const facts = [person.hitter && "hitter", person.pitcher && "pitcher", person.team, years];
    return h(
      "li",
      h("a", { href: link(`player/${person.player_id}`) }, person.name),
      h("span.muted", ` ${facts.filter(Boolean).join(", ")}`),
    );
  };
  const people = found.data?.players;
  if (!people) return panel("Players", pending(found));
  return panel("Players", people.length ? h("ul.found", people.map(entry)) : h("p", "Nobody fits."));
}

function board({ season, role, by, min_pa, leaders }, chosenSeason) {
  if (!leaders.length) return empty(`Nobody qualifies in ${season}.`, "Try another board.");
  const name = (row) => [
    h("a", { href: link(`player/${row.player_id}`, { season: chosenSeason, role }) }, row.name),
    " ",
    h("small", row.team),
  ];
  const filled = FIGURES.filter(([figure]) => leaders.some((row) => row[figure] != null));
  const columns = [
    numberColumn("No.", (row) => row.rank, { class: "place" }),
    headColumn("Player", name, { class: "wraps" }),
    ...filled.map(([figure, label, write, boards]) =>
      numberColumn(label, (row) => h(figure === by ? "b" : "span", write(row[figure])), {
        class: boards.includes(by) ? "wraps" : "wraps medium",
      }),
    ),
  ];
  return panel(
    `${season}: ${leaders.length} ${role}s with ${min_pa} PA or more`,
    h(
      "p.muted",
      role === "pitcher" && "Every figure is what he allows. ",
      "Power is the home runs that the model expects per 600 PA in a neutral setting.",
      leaders.some((row) => row.xwoba != null) &&
        " The first xHR allows only for exit speed and launch angle, as the expected study " +
          "does. The second is the xwOBA scorer's, and also allows for direction, park and weather.",
    ),
    table("Leaders", columns, leaders, (row) => ({ key: row.player_id })),
  );
}
