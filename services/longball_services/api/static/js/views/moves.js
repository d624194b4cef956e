// What just moved, and why.

import { link } from "../address.js";
import { resource } from "../api.js";
import { h, memo } from "../dom.js";
import { causes, matchup, moment, percent, plural } from "../format.js";
import { live } from "../live.js";
import { change, changeMark, hitterLink, isVisible } from "./board-columns.js";

const MOVES_SHOWN = 25;
const HITTERS_SHOWN = 3;
const roomy = matchMedia("(min-width: 1280px)");

const identity = (update) => `${update.game_id} ${update.revision}`;

export function movesPanel(game, team) {
  const earlier = resource("moves", { date: live.board.date }).data?.updates ?? [];
  const updates = new Map(
    [...earlier, ...live.updates].map((update) => [identity(update), update]),
  );
  const moves = [...updates.values()]
    .filter((update) => !game || update.game_id === game.game_id)
    .filter(
      ({ game: { away, home } }) => !team || [away.abbreviation, home.abbreviation].includes(team),
    )
    .sort((a, b) => new Date(b.published_at) - new Date(a.published_at) || b.revision - a.revision)
    .map((update) => move(update))
    .filter(Boolean)
    .slice(0, MOVES_SHOWN);
  return h(
    "details.panel.moves",
    { open: roomy.matches },
    h("summary", h("h2", "What just moved")),
    moves.length
      ? h("ol", moves)
      : h(
          "p.muted",
          "Nothing has moved yet. Lineups, starters, weather and roofs show here as they change.",
        ),
  );
}

/** Null for a game's first board, and for an update too slight to see. */
const move = memo((update) => {
  const size = (row) => change(row) ?? row.probability;
  const moved = update.hitters
    .filter((row) => isVisible(size(row)))
    .sort((a, b) => Math.abs(size(b)) - Math.abs(size(a)));
  const isNews = update.causes.some(({ type }) =>
    ["game.status_changed", "roof.changed"].includes(type),
  );
  if (update.revision === 1 || !(moved.length || isNews)) return null;
  return h(
    "li",
    { key: identity(update) },
    h(
      "p.line",
      h("a.game", { href: link("board", { game: update.game_id }) }, matchup(update.game)),
      h("time.muted", { datetime: update.published_at }, moment(update.published_at)),
    ),
    h("p.muted", causes(update.causes, update.game, true)),
    moved
      .slice(0, HITTERS_SHOWN)
      .map((row) =>
        h(
          "p.line",
          hitterLink(update.game_id, row.batter_id, row.name),
          h("span", percent(row.probability)),
          changeMark(size(row)),
        ),
      ),
    moved.length > HITTERS_SHOWN &&
      h("small", `and ${plural(moved.length - HITTERS_SHOWN, "other")}`),
  );
});
