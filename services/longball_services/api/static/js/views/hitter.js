// One hitter in one game: why his chance is what it is, and how it got there.

import { link } from "../address.js";
import { resource } from "../api.js";
import { h } from "../dom.js";
import {
  day,
  fixed,
  isCalledOff,
  moment,
  percent,
  playerName,
  plural,
  points,
  times,
} from "../format.js";
import { homeRunsOf, isUnreported, progress, scoreFor, whenAndHowFar } from "../results.js";
import { ratingsDate } from "./day.js";
import { gameCard } from "./game-card.js";
import { revisionsPanel } from "./hitter-revisions.js";
import { caveatNotices, figures, lineupTag, panel, pending, playerLink } from "./parts.js";
import { headColumn, numberColumn, table, textColumn } from "./table.js";

const BATS = { L: "Bats left", R: "Bats right", S: "Switch hitter" };
const FLAGS = {
  unknown_hitter: "He has no record in the ratings, so he is rated as a newcomer.",
  pitcher_batting: "He is a pitcher, and is rated as one at the plate.",
  may_have_left: "No roster has been posted, and he has not played this year. He may have left.",
  no_starter: "The opposing starter has not been named.",
  unknown_starter: "The opposing starter has no record in the ratings.",
  unknown_park: "This park has no record in the ratings, so it is judged by its altitude and walls, where those are known.",
  hitter_projection: "An imported projection is blended with his record.",
  starter_projection: "An imported projection is blended with the opposing starter's record.",
};

export function hitterView(_, gameId, batterId) {
  if (!batterId) return null;
  const found = resource(`games/${gameId}/hitters/${batterId}`);
  if (!found.data) return { title: "Hitter", body: [h("h1", "Hitter"), pending(found)] };
  const { game, hitter, on_board, explanation, revisions } = found.data;
  const name = playerName(hitter.name, hitter.batter_id);
  const whatIf = link("what-if", { game: game.game_id, player: hitter.batter_id });
  const body = [
    h(
      "div.heading",
      h(
        "div",
        h("h1", name),
        h(
          "p.muted",
          [game[hitter.side].name, BATS[hitter.bats], day(game.date)].filter(Boolean).join(" · "),
          ratingsDate([game]),
        ),
      ),
      h(
        "div.controls",
        h("a.button", { href: `#/player/${hitter.batter_id}` }, "Player page"),
        on_board && h("a.button", { href: whatIf }, "What if…"),
      ),
    ),
    !on_board && h("p.notice.bad", whyGone(game), " The factors are those that he last had."),
    caveatNotices([game]),
    hitter.flags.map((flag) => h("p.notice", FLAGS[flag] ?? flag)),
    headline(hitter, game, revisions),
    h(
      "div.columns",
      h("div", effects(explanation), besideFormula(hitter)),
      h("div", revisionsPanel(revisions), gameCard(game)),
    ),
  ];
  return { title: name, body };
}

const whyGone = (game) =>
  h("b", isCalledOff(game) ? `This game is ${game.status}.` : "He is off the roster.");

function headline(hitter, game, revisions) {
  const updated = moment(revisions.at(-1)?.published_at ?? hitter.updated_at);
  const starter = hitter.opposing_starter_id
    ? playerLink(hitter.opposing_starter_id, hitter.opposing_starter)
    : "a starter to be named";
  return figures([
    [
      "Chance of a home run",
      percent(hitter.probability),
      game.frozen ? "Frozen at first pitch" : `Updated ${updated}`,
    ],
    game.frozen
      ? result(hitter, game)
      : ["If he starts", percent(hitter.probability_if_starts), ["Against ", starter]],
    ["By the formula", percent(hitter.formula.probability), "As published, not fitted"],
    ["Batting order", hitter.slot ?? "–", lineupTag(hitter.lineup_status)],
  ]);
}

function result(hitter, game) {
  const state = [progress(game), scoreFor(game, hitter.side)].filter(Boolean).join(" ");
  if (isUnreported(game)) return ["Result", "Not reported", state];
  const hit = homeRunsOf(hitter, game);
  const none = game.status === "final" ? "No home run" : "None yet";
  return [
    "Result",
    hit.length ? h("span.homer", plural(hit.length, "home run")) : none,
    [state, h("span.below", hit.map(whenAndHowFar).filter(Boolean).join(" · "))],
  ];
}

function effects({ average, probability, factors }) {
  const steps = factors.flatMap((factor) => [
    { ...factor, class: "group" },
    ...(factor.parts.length > 1 ? factor.parts : []),
  ]);
  const largest = Math.max(0.01, ...steps.map((step) => Math.abs(step.adds)));
  const bar = ({ adds }) =>
    adds != null &&
    h("span.effect", { class: adds > 0 ? "up" : "down", "--share": Math.abs(adds) / largest });
  const columns = [
    headColumn("Factor", (step) => step.label, { class: "wraps" }),
    numberColumn("Multiplier", (step) => step.multiplier != null && times(step.multiplier), {
      class: "medium",
    }),
    numberColumn("Points", (step) =>
      step.total == null ? points(step.adds) : percent(step.total),
    ),
    textColumn(h("span.unseen", "Size"), bar, { class: "effects" }),
  ];
  const rows = [
    { label: "An average starter", total: average, class: "total" },
    ...steps,
    { label: "His chance", total: probability, class: "total" },
  ];
  return panel(
    "What each factor adds",
    table("Effects", columns, rows, (row) => ({ class: row.class ?? "part" })),
  );
}

function besideFormula(hitter) {
  const rows = [
    ["Home runs per PA", (model) => percent(model.factors.hitter_skill, 2)],
    ["Pitching", (model) => times(model.factors.pitching_factor)],
    ["Park and weather", (model) => times(model.factors.game_env)],
    ["Expected PA", (model) => fixed(model.expected_pa)],
    ["Lineup", (model) => times(model.factors.confirmed_lineup_factor)],
    ["Chance of a home run", (model) => percent(model.probability), "total"],
  ];
  const columns = [
    headColumn("Factor", ([label]) => label),
    numberColumn("Fitted", ([, write]) => write(hitter)),
    numberColumn("Formula", ([, write]) => write(hitter.formula)),
  ];
  return panel(
    "Fitted model and formula",
    table("Both models", columns, rows, ([, , kind]) => ({ class: kind })),
  );
}
