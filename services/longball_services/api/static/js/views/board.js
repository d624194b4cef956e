// The day's hitters, filtered and sorted as the address says.

import { amend, here } from "../address.js";
import { rowKey } from "../board.js";
import { h, memo } from "../dom.js";
import { count, isCalledOff, plural } from "../format.js";
import { gameNumber, live } from "../live.js";
import { homeRunsOf } from "../results.js";
import { COLUMNS, columnsShown } from "./board-columns.js";
import { filterOf, filters, misreadFilters } from "./board-filters.js";
import { daySummary } from "./day-summary.js";
import { dayPage } from "./day.js";
import { gameCard } from "./game-card.js";
import { movesPanel } from "./moves.js";
import { empty, misread } from "./parts.js";
import { tableHead, tableRow } from "./table.js";

const DEFAULT_SORT = "-probability";
const collator = new Intl.Collator();

const withGame = memo((row, game, number) => ({
  ...row,
  game,
  number,
  home_runs: homeRunsOf(row, game)?.length ?? null,
}));

export function boardView(query) {
  const body = dayPage("Home-run board", (games) => {
    const [sort, filter] = [sortOf(query), filterOf(query)];
    const numbers = new Map(games.map((game) => [game.game_id, gameNumber(game)]));
    const rows = [...live.board.rows.values()]
      .map((row) => withGame(row, live.board.games.get(row.game_id), numbers.get(row.game_id)))
      .filter(filter.passes)
      .sort(sort.compare);
    const chosenGame = live.board.games.get(query.get("game"));
    const hasResults = games.some((game) => game.frozen);
    return [
      misreadFilters(query),
      sort.unknown && misread(sort.unknown, "a column", "The board is sorted by chance."),
      daySummary(games),
      h(
        "div.board",
        filters(query, games),
        h(
          "aside",
          { "aria-label": "News" },
          chosenGame && gameCard(chosenGame),
          movesPanel(games, chosenGame, query.get("team")),
        ),
        h(
          "section.panel.hitters",
          { "aria-label": "Hitters" },
          rows.length
            ? hitters(rows, columnsShown(sort.name, hasResults), sort, filter)
            : noHitters(chosenGame),
          tally(rows),
        ),
      ),
    ];
  });
  return { title: "Board", body };
}

function tally(rows) {
  return h(
    "p.tally",
    h(
      "span",
      { role: "status" },
      `${count(rows.length)} of ${plural(live.board.rows.size, "hitter")}.`,
    ),
    " Signed figures are the latest changes, in points. Times are in your time zone.",
    " A game's forecasts freeze at first pitch. A score gives the hitter's team first.",
  );
}

function sortOf(query) {
  const named = (text) => COLUMNS.find((column) => column.name === text.replace(/^-/, ""));
  const asked = query.get("sort") || DEFAULT_SORT;
  const text = named(asked) ? asked : DEFAULT_SORT;
  const { name, value } = named(text);
  const descending = text.startsWith("-");
  const order = (a, b) => (typeof a === "string" ? collator.compare(a, b) : a - b);
  return {
    name,
    descending,
    unknown: text !== asked && asked,
    compare(a, b) {
      const [first, second] = [value(a), value(b)];
      const chosen =
        first == null || second == null
          ? (first == null) - (second == null) // unknowns come last either way
          : order(first, second) * (descending ? -1 : 1);
      return chosen || b.probability - a.probability || order(rowKey(a), rowKey(b));
    },
    choose(column) {
      const now = sortOf(here().query); // a second press can come before the page is drawn again
      const down = column.name === now.name ? !now.descending : column.highFirst;
      const chosen = `${down ? "-" : ""}${column.name}`;
      amend({ sort: chosen === DEFAULT_SORT ? null : chosen });
    },
  };
}

const hitterRow = memo((row, columns, foundByStarter) =>
  tableRow(columns, { ...row, foundByStarter }, { key: rowKey(row), class: row.lineup_status }),
);

function hitters(rows, columns, sort, filter) {
  return h(
    "table",
    { "aria-label": "Hitters" },
    tableHead(columns, sort),
    h(
      "tbody",
      rows.map((row) => hitterRow(row, columns, filter.needsStarter(row))),
    ),
  );
}

function noHitters(game) {
  const clear = () => amend({ q: null, team: null, game: null, status: null });
  return empty(
    game && isCalledOff(game) ? `This game is ${game.status}.` : "No hitter matches.",
    h("button", { onclick: clear }, "Clear the filters"),
  );
}
