// What just moved, and why.

import { link } from "../address.js";
import { resource } from "../api.js";
import { h, memo } from "../dom.js";
import { matchup, moment, percent, plural } from "../format.js";
import { live } from "../live.js";
import { changeMark, hitterLink, isVisible } from "./board-columns.js";

const MOVES_ASKED_FOR = 45; // each game's first board is among them, and is no move
const MOVES_SHOWN = 25;
const HITTERS_SHOWN = 3;
const DIFFERENCES_SHOWN = 4;
const roomy = matchMedia("(min-width: 1280px)");

export function movesPanel(games, game, team) {
  const asked = { date: live.board.date, game: game?.game_id, team, limit: MOVES_ASKED_FOR };
  const found = resource("moves", asked);
  const moves = (found.data?.updates ?? [])
    .filter((update) => update.differences.length)
    .slice(-MOVES_SHOWN)
    .reverse();
  return h(
    "details.panel.moves",
    { open: roomy.matches },
    h("summary", h("h2", "What just moved")),
    moves.length
      ? h(
          "ol",
          moves.map((update) => move(update)),
        )
      : h("p.muted", found.data ? whyNone(games, game, team) : (found.error ?? "Loading…")),
  );
}

function whyNone(games, game, team) {
  const plays = ({ away, home }) => [away, home].some((side) => side.abbreviation === team);
  const chosen = game ? [game] : games.filter((each) => !team || plays(each));
  return chosen.some((each) => each.revision > 1)
    ? "Earlier changes are no longer kept."
    : "Nothing has moved yet. Lineups, starters, weather and roofs show here as they change.";
}

/** What differs from the board before, the weightiest first. */
export function inWords(differences) {
  // A first lineup nearly always reorders the projected one, which would crowd out who is in it.
  const isFirstLineup = differences.some((each) => each.subject === "lineup");
  const texts = differences
    .filter((each) => !isFirstLineup || each.subject !== "slot" || differences.length <= 2)
    .slice(0, DIFFERENCES_SHOWN)
    .map((each) => each.text);
  const more = differences.length - texts.length;
  return [...texts, ...(more ? [plural(more, "more change")] : [])].join(" · ");
}

const move = memo((update) => {
  const departed = update.removed.map((row) => ({ ...row, probability: 0 }));
  const moved = [...update.hitters, ...departed]
    .map((row) => ({ ...row, change: row.probability - (row.previous_probability ?? 0) }))
    .filter((row) => isVisible(row.change))
    .sort((a, b) => Math.abs(b.change) - Math.abs(a.change));
  return h(
    "li",
    { key: `${update.game_id} ${update.revision}` },
    h(
      "p.line",
      h("a.game", { href: link("board", { game: update.game_id }) }, matchup(update.game)),
      h("time.muted", { datetime: update.published_at }, moment(update.published_at)),
    ),
    h("p.why", inWords(update.differences)),
    moved
      .slice(0, HITTERS_SHOWN)
      .map((row) =>
        h(
          "p.line",
          hitterLink(update.game_id, row.batter_id, row.name),
          h("span", percent(row.probability)),
          changeMark(row.change),
        ),
      ),
    moved.length > HITTERS_SHOWN &&
      h("small", `and ${plural(moved.length - HITTERS_SHOWN, "other")}`),
  );
});
