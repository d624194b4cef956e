// The day's games, each with its likeliest hitters.

import { rowKey } from "../board.js";
import { h } from "../dom.js";
import { percent } from "../format.js";
import { live } from "../live.js";
import { hitterLink } from "./board-columns.js";
import { dayPage } from "./day.js";
import { gameCard } from "./game-card.js";

const HITTERS_SHOWN = 3;

export function gamesView() {
  const body = dayPage("Games", (games) => {
    const ranked = [...live.board.rows.values()].sort((a, b) => b.probability - a.probability);
    const byGame = Map.groupBy(ranked, (row) => row.game_id);
    return h(
      "div.cards",
      games.map((game) => gameCard(game, likeliest(byGame.get(game.game_id)))),
    );
  });
  return { title: "Games", body };
}

function likeliest(rows) {
  return (
    rows &&
    h(
      "ol.likeliest",
      { "aria-label": "Likeliest to homer" },
      rows
        .slice(0, HITTERS_SHOWN)
        .map((row) =>
          h(
            "li.line",
            { key: rowKey(row) },
            h("span", hitterLink(row.game_id, row.batter_id, row.name), " ", h("small", row.team)),
            h("b", percent(row.probability)),
          ),
        ),
    )
  );
}
