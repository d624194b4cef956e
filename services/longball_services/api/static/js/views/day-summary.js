// How the day's forecasts turned out, once some of its games are over.

import { resource } from "../api.js";
import { h } from "../dom.js";
import { fixed, percent, plural } from "../format.js";
import { gameNumber, live } from "../live.js";
import { hitterLink } from "./board-columns.js";
import { homeRunTag } from "./parts.js";

export function daySummary(games) {
  if (!games.some((game) => game.status === "final")) return null;
  const day = resource("results", { date: live.board.date }).data;
  if (!day?.games_counted) return null;
  const whole = day.finished && day.games_counted === day.games;
  const extent = whole ? "The day" : `${day.games_counted} of ${plural(day.games, "game")} in`;
  const against = ({ expected }) => `against ${fixed(expected, 1)} expected`;
  const { home_runs, starters_who_homered: starters, top_ten_who_homered: top } = day;
  return h(
    "details.panel.day-summary",
    h(
      "summary",
      h("h2", `${extent}:`),
      ` ${plural(home_runs.actual, "home run")}, ${against(home_runs)}.`,
      ` ${plural(starters.actual, "starter")} homered, ${against(starters)}.`,
      ` Of the top ten${whole ? "" : " in those games"}, ${top.actual} did, ${against(top)}.`,
    ),
    h(
      "div.lists",
      list("The top ten", day.top_ten),
      list("Long shots who homered", day.long_shots, "Nobody homered with a chance under 10%."),
    ),
  );
}

function list(title, rows, otherwise) {
  return h(
    "section",
    { "aria-label": title },
    h("h3", title),
    rows.length ? h("ol", rows.map(line)) : h("p.muted", otherwise),
  );
}

function line(row) {
  const game = live.board.games.get(row.game_id);
  const number = game && gameNumber(game);
  const none = row.home_runs == null ? "To play" : game?.status === "final" ? "None" : "None yet";
  return h(
    "li.line",
    h(
      "span",
      hitterLink(row.game_id, row.batter_id, row.name),
      " ",
      h("small", row.team, number && `, game ${number}`),
    ),
    h("span", percent(row.probability)),
    h("span.outcome-of", homeRunTag(row.home_runs) || h("small", none)),
  );
}
