// One hitter in one game: why his chance is what it is, and how it got there.

import { link } from "../address.js";
import { resource } from "../api.js";
import { stepChart } from "../charts/steps.js";
import { h } from "../dom.js";
import { causes, day, fixed, moment, percent, playerName, points, times } from "../format.js";
import { changeMark, isVisible } from "./board-columns.js";
import { ratingsDate } from "./day.js";
import { gameCard } from "./game-card.js";
import { caveatNotices, figures, lineupTag, panel, pending } from "./parts.js";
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
  const found = resource(`games/${gameId}/hitters/${batterId}`);
  if (!found.data) {
    return {
      title: "Hitter",
      body: [h("h1", "Hitter"), pending(found), h("a", { href: link("board") }, "Go to the board")],
    };
  }
  const { game, hitter, explanation, revisions } = found.data;
  const name = playerName(hitter.name, hitter.batter_id);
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
    ),
    caveatNotices([game]),
    hitter.flags.map((flag) => h("p.notice", FLAGS[flag] ?? flag)),
    figures([
      [
        "Chance of a home run",
        percent(hitter.probability),
        game.frozen ? "Frozen at first pitch" : `Updated ${moment(hitter.updated_at)}`,
      ],
      ["By the formula", percent(hitter.formula.probability), "As published, not fitted"],
      [
        "If he starts",
        percent(hitter.probability_if_starts),
        `Against ${hitter.opposing_starter ?? "a starter to be named"}`,
      ],
      ["Batting order", hitter.slot ?? "–", lineupTag(hitter.lineup_status)],
    ]),
    h(
      "div.columns",
      h("div", effects(explanation)),
      h("div", besideFormula(hitter), history(revisions, game), gameCard(game)),
    ),
  ];
  return { title: name, body };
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

function history(revisions, game) {
  if (!revisions.length)
    return panel("Revisions", h("p.muted", "This game's revisions are no longer kept."));
  const rows = revisions.map((row, index) => ({
    ...row,
    moved: index && row.probability - revisions[index - 1].probability,
  }));
  const columns = [
    headColumn("Time", (row) => moment(row.published_at)),
    textColumn("Why", (row) => (row.revision === 1 ? "First board" : causes(row.causes, game)), {
      class: "wraps",
    }),
    textColumn("Lineup", (row) => [h("span.slot", row.slot), " ", lineupTag(row.lineup_status)], {
      class: "medium",
    }),
    numberColumn("Formula", (row) => percent(row.formula_probability), { class: "medium muted" }),
    numberColumn("Chance", (row) => [
      isVisible(row.moved) && changeMark(row.moved),
      " ",
      h("b", percent(row.probability)),
    ]),
  ];
  return panel(
    "Revisions",
    rows.length > 1 && stepChart(rows),
    table("Revisions", columns, rows.toReversed(), (row) => ({ key: row.revision })),
  );
}
