// The day's games, each with its likeliest hitters.

import { rowKey } from "../board.js";
import { h } from "../dom.js";
import { percent } from "../format.js";
import { live } from "../live.js";
import { homeRunsOf } from "../results.js";
import { hitterLink } from "./board-columns.js";
import { daySummary } from "./day-summary.js";
import { dayPage } from "./day.js";
import { gameCard } from "./game-card.js";
import { homeRunTag } from "./parts.js";

const HITTERS_SHOWN = 3;

export function gamesView() {
  const body = dayPage("Games", (games) => {
    const ranked = [...live.board.rows.values()].sort((a, b) => b.probability - a.probability);
    const byGame = Map.groupBy(ranked, (row) => row.game_id);
    const cards = games.map((game) => gameCard(game, likeliest(game, byGame.get(game.game_id))));
    return [daySummary(games), h("div.cards", cards)];
  });
  return { title: "Games", body };
}

function likeliest(game, rows) {
  const line = (row) =>
    h(
      "li.line",
      { key: rowKey(row) },
      h("span", hitterLink(row.game_id, row.batter_id, row.name), " ", h("small", row.team)),
      homeRunTag(homeRunsOf(row, game)?.length),
      h("b.forecast", percent(row.probability)),
    );
  return (
    rows &&
    h(
      "div.likeliest",
      h("small", "Likeliest to homer"),
      h("ol", rows.slice(0, HITTERS_SHOWN).map(line)),
    )
  );
}
