// The board's filters. `longball.board_search` applies the same ones to the download.

import { amend, amendByTyping } from "../address.js";
import { apiUrl } from "../api.js";
import { h, memo } from "../dom.js";
import { matchup, plain, startClock, words } from "../format.js";
import { live } from "../live.js";
import { UPCOMING } from "./day.js";
import { download, field, misread, select } from "./parts.js";

const STATUSES = ["confirmed", "projected", "bench", "out"];
const STARTING = "starting";
const LONGEST_SEARCH = 200;

const ownText = memo((row) => plain(`${row.name} ${row.team} ${row.game[row.side].name}`));
const wholeText = memo((row) => `${ownText(row)} ${plain(row.opposing_starter ?? "")}`);

const isStatus = (text) => text === STARTING || STATUSES.includes(text);
const statusIn = (query) => (isStatus(query.get("status")) ? query.get("status") : null);
const teamIn = (query) => query.get("team")?.toUpperCase();

/** Each of its tests takes a hitter's row, with his game as `game`. */
export function filterOf(query) {
  const [team, game, status] = [teamIn(query), query.get("game"), statusIn(query)];
  const sought = plain(query.get("q") ?? "").split(" ");
  const isIn = (text) => sought.every((word) => text.includes(word));
  const statuses = status === STARTING ? ["confirmed", "projected"] : status ? [status] : STATUSES;
  return {
    passes: (row) =>
      (!team || row.team === team) &&
      (!game || row.game_id === game || (game === UPCOMING && !row.game.frozen)) &&
      statuses.includes(row.lineup_status) &&
      isIn(wholeText(row)),
    needsStarter: (row) => !isIn(ownText(row)),
  };
}

export function misreadFilters(query) {
  const [team, status] = [teamIn(query), query.get("status")];
  const plays = [...live.board.games.values()].some(({ away, home }) =>
    [away.abbreviation, home.abbreviation].includes(team),
  );
  return [
    team && !plays && misread(query.get("team"), "a team that plays on this day"),
    status && !isStatus(status) && misread(status, "a lineup status", "Every status is shown."),
  ];
}

export function filters(query, games) {
  const teams = new Map(
    games.flatMap(({ away, home }) => [away, home]).map((team) => [team.abbreviation, team.name]),
  );
  const picker = (label, name, value, options) =>
    select(label, value ?? "", options, (chosen) => amend({ [name]: chosen }));
  return h(
    "div.controls",
    { role: "search" },
    field(
      "Search",
      h("input", {
        type: "search",
        placeholder: "Hitter, team or starter",
        maxlength: LONGEST_SEARCH,
        "aria-keyshortcuts": "/",
        value: query.get("q") ?? "",
        oninput: (event) => amendByTyping("q", event.target.value),
      }),
    ),
    picker("Team", "team", teamIn(query), [
      ["", "All teams"],
      ...[...teams].sort((a, b) => a[1].localeCompare(b[1])),
    ]),
    picker("Game", "game", query.get("game"), [
      ["", "All games"],
      [UPCOMING, "Not yet started"],
      ...games.map((game) => [game.game_id, `${matchup(game)}, ${startClock(game)}`]),
    ]),
    picker("Lineup", "status", statusIn(query), [
      ["", "Any status"],
      [STARTING, "Confirmed or projected"],
      ...STATUSES.map((each) => [each, words(each)]),
    ]),
    download(csvUrl(query)),
  );
}

function csvUrl(query) {
  const game = query.get("game");
  return apiUrl("board.csv", {
    date: live.board.date,
    q: query.get("q"),
    team: teamIn(query),
    status: statusIn(query),
    ...(game === UPCOMING ? { upcoming: true } : { game }),
  });
}
