// One game at a glance.

import { link } from "../address.js";
import { windField } from "../charts/field.js";
import { h } from "../dom.js";
import {
  clock,
  fixed,
  isIndoors,
  matchup,
  percent,
  temperature,
  wind,
  zonedClock,
} from "../format.js";
import { caveatTags, lineupTag, statusTag } from "./parts.js";

export function gameCard(game, ...more) {
  const { weather, game_id } = game;
  const rain = weather.rain_chance_pct;
  return h(
    "article.panel.card",
    { key: game_id, "aria-label": matchup(game) },
    h("header", h("h2", matchup(game)), caveatTags(game), statusTag(game)),
    h("p.muted", startTime(game), ` · ${game.venue.name}`),
    h("div.sides", side(game.away), side(game.home)),
    h(
      "div.conditions",
      windField(game),
      h(
        "ul",
        h("li", h("b", isIndoors(game) ? "Indoors" : wind(weather))),
        h(
          "li",
          temperature(weather) || "Temperature unknown",
          weather.humidity_pct != null && `, ${fixed(weather.humidity_pct, 0)}% humidity`,
        ),
        h(
          "li",
          { class: rain >= 50 && !isIndoors(game) && "wet" },
          rain == null ? "Rain chance unknown" : `${fixed(rain, 0)}% chance of rain`,
        ),
        h("li", roof(game)),
      ),
    ),
    more,
    h(
      "p.links",
      h("a", { href: link("board", { game: game_id }) }, "Hitters"),
      h("a", { href: link(`contact/${game_id}`) }, "Live contact"),
    ),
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

function side({ name, starter, lineup_status }) {
  return h(
    "p",
    h(
      "span",
      h("b", name),
      h(
        "span.muted",
        starter.name ?? "Starter to be named",
        starter.name && starter.throws && ` (${starter.throws})`,
      ),
    ),
    lineupTag(lineup_status),
  );
}

function roof(game) {
  if (game.venue.roof_type === "dome") return "Dome";
  if (game.venue.roof_type === "open" && game.roof !== "closed") return "Open air";
  return game.roof
    ? `Roof ${game.roof}`
    : `Roof undecided, ${percent(game.roof_closed_chance, 0)} likely closed`;
}
