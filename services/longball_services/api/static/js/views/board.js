// The day's hitters, filtered and sorted as the address says.

import { amend } from "../address.js";
import { apiUrl } from "../api.js";
import { rowKey } from "../board.js";
import { h, memo } from "../dom.js";
import { count, matchup, plain, plural, startClock, words } from "../format.js";
import { live } from "../live.js";
import { COLUMNS } from "./board-columns.js";
import { dayPage } from "./day.js";
import { gameCard } from "./game-card.js";
import { movesPanel } from "./moves.js";
import { download, empty, field, select } from "./parts.js";
import { tableHead, tableRow } from "./table.js";

const STATUSES = ["confirmed", "projected", "bench", "out"];
const UPCOMING = "not-started";
const DEFAULT_SORT = "-probability";
const collator = new Intl.Collator();

export function boardView(query) {
  const body = dayPage("Home-run board", (games) => {
    const sort = sortOf(query);
    const rows = [...live.board.rows.values()].filter(filterOf(query)).sort(sort.compare);
    const chosenGame = live.board.games.get(query.get("game"));
    return h(
      "div.board",
      filters(query, games),
      h("aside", chosenGame && gameCard(chosenGame), movesPanel(chosenGame, query.get("team"))),
      h(
        "section.panel.hitters",
        { "aria-label": "Hitters" },
        rows.length ? hitters(rows, sort) : noHitters(chosenGame),
        h(
          "p.tally",
          h(
            "span",
            { role: "status" },
            `${count(rows.length)} of ${plural(live.board.rows.size, "hitter")}.`,
          ),
          " Signed figures are the latest changes, in points. Times are in your time zone.",
          " A game's figures freeze at first pitch.",
        ),
      ),
    );
  });
  return { title: "Board", body };
}

const searchText = memo((row) => plain(`${row.name} ${row.team} ${row.opposing_starter ?? ""}`));

function filterOf(query) {
  const [team, game, status] = ["team", "game", "status"].map((name) => query.get(name));
  const sought = plain(query.get("q") ?? "").split(" ");
  const statuses =
    status === "starting" ? ["confirmed", "projected"] : status ? [status] : STATUSES;
  return (row) =>
    (!team || row.team === team) &&
    (!game ||
      row.game_id === game ||
      (game === UPCOMING && !live.board.games.get(row.game_id).frozen)) &&
    statuses.includes(row.lineup_status) &&
    sought.every((word) => searchText(row).includes(word));
}

function sortOf(query) {
  const named = (text) => COLUMNS.find((column) => column.name === text?.replace(/^-/, ""));
  const text = query.get("sort") && named(query.get("sort")) ? query.get("sort") : DEFAULT_SORT;
  const { name, value } = named(text);
  const descending = text.startsWith("-");
  const order = (a, b) => (typeof a === "string" ? collator.compare(a, b) : a - b);
  return {
    name,
    descending,
    compare(a, b) {
      const [first, second] = [value(a), value(b)];
      const chosen =
        first == null || second == null
          ? (first == null) - (second == null) // unknowns come last either way
          : order(first, second) * (descending ? -1 : 1);
      return chosen || b.probability - a.probability || order(rowKey(a), rowKey(b));
    },
    choose(column) {
      const down = column.name === name ? !descending : column.highFirst;
      const chosen = `${down ? "-" : ""}${column.name}`;
      amend({ sort: chosen === DEFAULT_SORT ? null : chosen });
    },
  };
}

function filters(query, games) {
  const teams = new Map(
    games.flatMap(({ away, home }) => [away, home]).map((team) => [team.abbreviation, team.name]),
  );
  const picker = (label, name, options) =>
    select(label, query.get(name) ?? "", options, (value) => amend({ [name]: value }));
  return h(
    "div.controls",
    { role: "search" },
    field(
      "Search",
      h("input", {
        type: "search",
        placeholder: "Hitter, team or starter",
        "aria-keyshortcuts": "/",
        value: query.get("q") ?? "",
        oninput: (event) => amend({ q: event.target.value }),
      }),
    ),
    picker("Team", "team", [
      ["", "All teams"],
      ...[...teams].sort((a, b) => collator.compare(a[1], b[1])),
    ]),
    picker("Game", "game", [
      ["", "All games"],
      [UPCOMING, "Not yet started"],
      ...games.map((game) => [game.game_id, `${matchup(game)}, ${startClock(game)}`]),
    ]),
    picker("Lineup", "status", [
      ["", "Any status"],
      ["starting", "Confirmed or projected"],
      ...STATUSES.map((each) => [each, words(each)]),
    ]),
    download(apiUrl("board.csv", { date: live.board.date })),
  );
}

const hitterRow = memo((row, game) =>
  tableRow(COLUMNS, { ...row, game }, { key: rowKey(row), class: row.lineup_status }),
);

function hitters(rows, sort) {
  return h(
    "table",
    { "aria-label": "Hitters" },
    tableHead(COLUMNS, sort),
    h(
      "tbody",
      rows.map((row) => hitterRow(row, live.board.games.get(row.game_id))),
    ),
  );
}

function noHitters(game) {
  const clear = () => amend({ q: null, team: null, game: null, status: null });
  const calledOff = ["postponed", "cancelled"].includes(game?.status);
  return empty(
    calledOff ? `This game is ${game.status}.` : "No hitter matches.",
    h("button", { onclick: clear }, "Clear the filters"),
  );
}
