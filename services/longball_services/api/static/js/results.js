// What has happened in a game, as the page writes it.

import { gameStatus, ordinal } from "./format.js";

/** A game's home runs so far, or null before first pitch. */
export const homeRunsIn = (game) => (game.frozen ? (game.result?.home_runs ?? []) : null);

export const homeRunsOf = (row, game) =>
  homeRunsIn(game)?.filter((each) => each.batter_id === row.batter_id && each.side === row.side);

/** A finished game of which no play was sent, so that no home runs may only mean no news. */
export const isUnreported = (game) => game.status === "final" && !game.result?.balls_in_play;

const scoreOf = (game) => (game.frozen && game.result?.score) || {};

/** "Top 5th" or "Final/11" where the inning is known, and otherwise the status. */
export function progress(game) {
  const { inning, half } = scoreOf(game);
  if (game.status === "final" && inning && inning !== 9 && scoreOf(game).home != null) {
    return `Final/${inning}`;
  }
  if (game.status !== "started" || !inning) return gameStatus(game);
  return `${{ top: "Top", bottom: "Bot" }[half] ?? "In the"} ${ordinal(inning)}`;
}

export const runs = (game, side) => scoreOf(game)[side] ?? null;

/** "11–3", with this side's runs first, or null. */
export function scoreFor(game, side) {
  const other = side === "home" ? "away" : "home";
  return runs(game, side) == null ? null : `${runs(game, side)}–${runs(game, other)}`;
}

/** "2nd inning, 421 ft" for one home run, with whichever of those is known. */
export function whenAndHowFar({ inning, distance_ft }) {
  return [inning && `${ordinal(inning)} inning`, distance_ft && `${Math.round(distance_ft)} ft`]
    .filter(Boolean)
    .join(", ");
}
