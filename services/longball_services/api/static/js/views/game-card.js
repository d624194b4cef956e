// One game at a glance.

import { link } from "../address.js";
import { resource } from "../api.js";
import { rowKey } from "../board.js";
import { windField } from "../charts/field.js";
import { h } from "../dom.js";
import {
  clock,
  fixed,
  isIndoors,
  matchup,
  percent,
  plural,
  temperature,
  wind,
  zonedClock,
} from "../format.js";
import { live } from "../live.js";
import { homeRunsIn, isUnreported, runs } from "../results.js";
import { hitterLink } from "./board-columns.js";
import { caveatTags, homeRunTag, lineupTag, playerLink, statusTag } from "./parts.js";

export function gameCard(game, ...more) {
  const { game_id } = game;
  return h(
    "article.panel.card",
    { key: game_id, "aria-label": matchup(game) },
    h("header", h("h2", matchup(game)), caveatTags(game), statusTag(game)),
    h("p.muted", startTime(game), ` · ${game.venue.name}`),
    h("div.sides", side(game, "away"), side(game, "home")),
    news(game),
    h("div.conditions", windField(game), h("ul", conditions(game))),
    homeRuns(game),
    more,
    h(
      "p.links",
      h("a", { href: link("board", { game: game_id }) }, "Hitters"),
      h("a", { href: link(`contact/${game_id}`) }, "Live contact"),
    ),
  );
}

function conditions(game) {
  if (isIndoors(game)) {
    return [h("li", h("b", "Indoors")), h("li", roof(game)), h("li", "The weather plays no part")];
  }
  const { weather } = game;
  const rain = weather.rain_chance_pct;
  return [
    h("li", h("b", wind(weather))),
    h(
      "li",
      temperature(weather) || "Temperature unknown",
      weather.humidity_pct != null && `, ${fixed(weather.humidity_pct, 0)}% humidity`,
    ),
    h(
      "li",
      { class: rain >= 50 && "wet" },
      rain == null ? "Rain chance unknown" : `${fixed(rain, 0)}% chance of rain`,
    ),
    h("li", roof(game)),
  ];
}

function news(game) {
  const standing = resource("news", { date: game.date }).data?.games[game.game_id] ?? [];
  const item = ({ batter_id, text }) =>
    h("li", batter_id ? hitterLink(game.game_id, batter_id, text) : text);
  return standing.length > 0 && h("ul.news", { "aria-label": "Changes" }, standing.map(item));
}

function homeRuns(game) {
  const hit = homeRunsIn(game);
  if (!hit) return null;
  if (isUnreported(game)) return h("p.home-runs.muted", "No play of this game was reported.");
  const expected = game.expected_home_runs;
  const byHitter = Map.groupBy(hit, (each) => `${each.side} ${each.batter_id}`);
  return h(
    "div.home-runs",
    h(
      "p",
      h("b", plural(hit.length, "home run")),
      game.status !== "final" && " so far",
      expected != null && h("span.muted", `, against ${fixed(expected, 1)} expected`),
    ),
    h(
      "ul",
      { "aria-label": "Home runs" },
      [...byHitter.values()].map((his) => homered(game, his)),
    ),
  );
}

/** A substitute may have no row on the board, and so no forecast. */
function homered(game, his) {
  const [{ batter_id, name, side }] = his;
  const row = live.board?.rows.get(rowKey({ game_id: game.game_id, side, batter_id }));
  return h(
    "li.line",
    h(
      "span",
      row ? hitterLink(game.game_id, batter_id, row.name) : playerLink(batter_id, name),
      " ",
      h("small", game[side].abbreviation),
    ),
    homeRunTag(his.length),
    h("span.forecast", row?.probability ? percent(row.probability) : row && h("small", "Sub")),
  );
}

function startTime({ starts_at, start_time_tbd, venue }) {
  if (start_time_tbd) return "Start time not yet set";
  const [here, there] = [
    zonedClock(starts_at),
    zonedClock(starts_at, venue.time_zone ?? undefined),
  ];
  return here === there ? here : `${clock(starts_at)} (${there} at the park)`;
}

function side(game, which) {
  const { name, starter, lineup_status } = game[which];
  const scored = runs(game, which);
  return h(
    "p",
    h(
      "span",
      h("b", name),
      h(
        "span.muted",
        starter.name ? playerLink(starter.player_id, starter.name) : "Starter to be named",
        starter.name && starter.throws && ` (${starter.throws})`,
      ),
    ),
    scored == null ? lineupTag(lineup_status) : h("b.runs", scored),
  );
}

function roof(game) {
  if (game.venue.roof_type === "dome") return "Dome";
  if (game.venue.roof_type === "open" && game.roof !== "closed") return "Open air";
  return game.roof
    ? `Roof ${game.roof}`
    : `Roof undecided, ${percent(game.roof_closed_chance, 0)} likely closed`;
}
