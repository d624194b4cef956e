// The board's columns. A cell is given a hitter's row, with his game as `game` and its place in a
// doubleheader as `number`.

import { link } from "../address.js";
import { h } from "../dom.js";
import { fixed, percent, playerName, points, startClock } from "../format.js";
import { isUnreported, progress, scoreFor } from "../results.js";
import { homeRunTag, lineupTag, playerLink } from "./parts.js";
import { headColumn, numberColumn, textColumn } from "./table.js";

const FULL_BAR = 0.35;
const VISIBLE_CHANGE = 0.0005;
const NOTABLE_FACTOR = 0.05;

export const hitterLink = (gameId, id, name) =>
  h("a", { href: link(`hitter/${gameId}/${id}`) }, playerName(name, id));
const change = (row) =>
  row.previous_probability == null ? null : row.probability - row.previous_probability;
export const isVisible = (moved) => Math.abs(moved) >= VISIBLE_CHANGE;
export const changeMark = (moved) =>
  h("span.change", { class: moved > 0 ? "up" : "down" }, points(moved));

const opponent = (row) => `${row.side === "home" ? "vs" : "at"} ${row.opponent}`;

function start({ game, side }) {
  if (game.status === "scheduled") return startClock(game);
  return [progress(game), scoreFor(game, side)].filter(Boolean).join(" ");
}

function result({ game, home_runs }) {
  if (home_runs == null) return null;
  if (isUnreported(game)) return h("small", { title: "No play of this game was reported" }, "?");
  return homeRunTag(home_runs) || h("span.muted", "0");
}

function hitter(row) {
  return [
    hitterLink(row.game_id, row.batter_id, row.name),
    " ",
    h("small", { title: "Bats" }, row.bats),
    row.number && [" ", h("small.game-number", `Game ${row.number}`)],
    row.game.made_late && h("abbr", { title: "Made late" }, " late"),
    row.home_runs > 0 && h("span.beside-name", " ", homeRunTag(row.home_runs)),
    h("small.narrow", `${row.team} ${opponent(row)} · `, h("span.unbroken", start(row))),
    row.foundByStarter && h("small.below.faces", `Faces ${row.opposing_starter}`),
  ];
}

function chance(row) {
  return h(
    "span.chance",
    isVisible(change(row)) && changeMark(change(row)),
    h("b", percent(row.probability)),
    h("span.bar", { "--share": Math.min(1, row.probability / FULL_BAR) }),
  );
}

function starter({ game, side }) {
  const { player_id, name, throws } = game[side === "home" ? "away" : "home"].starter;
  return name
    ? [playerLink(player_id, name), " ", h("small", { title: "Throws" }, throws)]
    : h("span.muted", "To be named");
}

function factor(multiplier) {
  const leaning = Math.abs(multiplier - 1) < NOTABLE_FACTOR ? null : multiplier > 1 ? "up" : "down";
  return h("span", { class: leaning }, fixed(multiplier));
}

function figure(label, name, value, write, more) {
  return numberColumn(label, (row) => write(value(row), row), {
    name,
    value,
    highFirst: true,
    ...more,
  });
}

export const COLUMNS = [
  headColumn("Hitter", hitter, { name: "name", value: (row) => row.name, class: "name" }),
  textColumn("Team", (row) => [row.team, " ", h("span.muted", opponent(row))], {
    name: "team",
    value: (row) => row.team,
    class: "team medium",
  }),
  textColumn("Game", (row) => h("span", { class: row.game.status }, start(row)), {
    name: "start",
    value: (row) => row.starts_at,
    class: "start medium",
  }),
  textColumn("Lineup", (row) => [h("span.slot", row.slot), " ", lineupTag(row.lineup_status)], {
    name: "slot",
    value: (row) => row.slot,
    class: "order",
  }),
  figure(
    "HR chance",
    "probability",
    (row) => row.probability,
    (_, row) => chance(row),
    {
      class: "probability",
      title: "His chance of at least one home run, counting the chance that he does not start",
    },
  ),
  figure(
    "HR",
    "result",
    (row) => row.home_runs,
    (_, row) => result(row),
    { class: "result medium", title: "The home runs that he has hit in this game" },
  ),
  figure(
    "Formula",
    "formula",
    (row) => row.formula.probability,
    (value) => percent(value),
    {
      class: "medium muted",
      title: "The same chance by the published formula, which is not fitted",
    },
  ),
  textColumn("Opposing starter", starter, {
    name: "starter",
    value: (row) => row.opposing_starter,
    class: "starter wide",
  }),
  figure(
    "HR/PA",
    "skill",
    (row) => row.factors.hitter_skill,
    (value) => percent(value),
    { class: "wide", title: "His home runs per plate appearance in neutral conditions" },
  ),
  figure("Pitching", "pitching", (row) => row.factors.pitching_factor, factor, {
    class: "wide",
    title: "What the starter and bullpen multiply that by",
  }),
  figure("Park", "park", (row) => row.factors.game_env, factor, {
    class: "wide",
    title: "What the park and weather multiply that by",
  }),
  figure(
    "PA",
    "pa",
    (row) => row.expected_pa,
    (value) => fixed(value, 1),
    { class: "wide brief", title: "Expected plate appearances if he starts" },
  ),
];

const shown = new Map();

/** The sorted column is marked, so that a narrow screen keeps it in place of the lineup. */
export function columnsShown(sortName, withResults) {
  const key = `${sortName} ${withResults}`;
  if (!shown.has(key)) {
    const isSorted = (column) => column.name === sortName;
    const columns = COLUMNS.filter(
      (column) => withResults || column.name !== "result" || isSorted(column),
    ).map((column) => (isSorted(column) ? { ...column, class: `${column.class} sorted` } : column));
    shown.set(key, columns);
  }
  return shown.get(key);
}
