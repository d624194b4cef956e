// The day's slate: the home runs to expect of each game, team, starting pitcher and hitter.

import { amend, link } from "../address.js";
import { resource } from "../api.js";
import { h } from "../dom.js";
import { fixed, isIndoors, matchup, percent, plural, points } from "../format.js";
import { startClock, temperature, wind } from "../format.js";
import { live } from "../live.js";
import { dayPage } from "./day.js";
import { figures, panel, pending, playerLink } from "./parts.js";
import { headColumn, numberColumn, table, textColumn } from "./table.js";

const ROWS_IN_BRIEF = 10;

export function slateView(query) {
  const body = dayPage("Slate", () => {
    const found = resource("slate", { date: live.board.date });
    const slate = found.data;
    if (!slate) return pending(found);
    const games = slate.games.filter((line) => live.board.games.has(line.game_id));
    if (!games.length) return h("p.empty", "Every game on this day has been called off.");
    const list = (name, title, columns) => shortList(query, name, title, columns, slate[name]);
    return [
      headlines(slate, games),
      panel("Games", table("Games", gameColumns(games), games, keyed)),
      h(
        "div.lists",
        list("teams", "Teams", TEAM_COLUMNS),
        list("starters", "Starters, by home runs to allow", STARTER_COLUMNS),
        list("hitters", "Hitters", HITTER_COLUMNS),
      ),
    ];
  });
  return { title: "Slate", body };
}

const keyed = (line) => ({ key: [line.game_id, line.team, line.batter_id].join() });
const gameOf = (line) => live.board.games.get(line.game_id);
const homeRuns = (line) => fixed(line.expected_home_runs);
const effect = (factor) => (factor == null ? fixed(null) : `${points(factor - 1, 0)}%`);
const signed = (number) => (number == null ? fixed(null) : points(number / 100, 2));

function headlines(slate, games) {
  const byFactor = games.toSorted((a, b) => b.park_weather_factor - a.park_weather_factor);
  const [best, worst] = [byFactor[0], byFactor.at(-1)];
  return figures([
    [
      "Home runs to expect",
      fixed(slate.expected_home_runs, 1),
      `In ${plural(games.length, "game")}`,
    ],
    ["Most in one game", homeRuns(games[0]), matchup(gameOf(games[0]))],
    ["Best conditions", effect(best.park_weather_factor), best.park],
    ["Worst conditions", effect(worst.park_weather_factor), worst.park],
  ]);
}

function conditions(game) {
  if (isIndoors(game)) return "Indoors";
  return [temperature(game.weather), wind(game.weather)].filter(Boolean).join(", ");
}

function gameColumns(games) {
  const largest = Math.max(0.1, ...games.map((line) => Math.abs(line.park_weather_adds)));
  const bar = ({ park_weather_adds: adds }) =>
    h("span.effect", { class: adds > 0 ? "up" : "down", "--share": Math.abs(adds) / largest });
  const game = (line) => [
    h("a", { href: link("board", { game: line.game_id }) }, matchup(gameOf(line))),
    h("small.narrow", conditions(gameOf(line))),
  ];
  const whatIf = (line) =>
    h(
      "a",
      {
        href: link("what-if", { game: line.game_id }),
        "aria-label": `What if, for ${matchup(gameOf(line))}`,
      },
      "What if",
    );
  return [
    headColumn("Game", game, { class: "wraps" }),
    textColumn("Start", (line) => startClock(gameOf(line)), { class: "wide" }),
    textColumn("Park", (line) => line.park, { class: "wide" }),
    textColumn("Weather", (line) => conditions(gameOf(line)), { class: "medium" }),
    numberColumn("Home runs", (line) => h("b", homeRuns(line)), {
      class: "wraps",
      title: "Expected of both teams, substitutes included",
    }),
    numberColumn("Park and weather", (line) => effect(line.park_weather_factor), {
      class: "wraps",
      title: "Against a neutral park in average weather",
    }),
    numberColumn("Adds", (line) => signed(line.park_weather_adds), {
      class: "medium",
      title: "The same, as a number of home runs",
    }),
    textColumn(h("span.unseen", "Size"), bar, { class: "effects slim medium" }),
    textColumn(h("span.unseen", "What if"), whatIf),
  ];
}

const TEAM_COLUMNS = [
  headColumn("Team", (line) => line.team),
  textColumn("Against", (line) => line.opposing_starter ?? line.opponent, { class: "wraps" }),
  numberColumn("Home runs", (line) => h("b", homeRuns(line))),
];

const STARTER_COLUMNS = [
  headColumn(
    "Starter",
    (line) => [playerLink(line.player_id, line.name), " ", h("small", line.team)],
    { class: "wraps" },
  ),
  textColumn("Against", (line) => line.opponent),
  numberColumn("Batters", (line) => fixed(line.expected_batters_faced, 0)),
  numberColumn("Home runs", (line) => h("b", homeRuns(line))),
];

const HITTER_COLUMNS = [
  headColumn(
    "Hitter",
    (line) => [playerLink(line.batter_id, line.name), " ", h("small", line.team)],
    { class: "wraps" },
  ),
  numberColumn("1+", (line) => percent(line.probability), { title: "At least one home run" }),
  numberColumn("2+", (line) => percent(line.probability_two_or_more), { title: "Two or more" }),
  numberColumn("Home runs", (line) => h("b", homeRuns(line))),
];

function shortList(query, name, title, columns, lines) {
  const whole = query.get("all") === name;
  const toggle = () => amend({ all: whole ? null : name });
  return panel(
    title,
    lines.length
      ? table(title, columns, whole ? lines : lines.slice(0, ROWS_IN_BRIEF), keyed)
      : h("p.muted", "None has been named yet."),
    lines.length > ROWS_IN_BRIEF &&
      h(
        "button",
        { onclick: toggle },
        whole ? `Show fewer ${name}` : `Show all ${lines.length} ${name}`,
      ),
  );
}
