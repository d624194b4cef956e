// Each revision of a hitter's chance, with what changed.

import { stepChart } from "../charts/steps.js";
import { h } from "../dom.js";
import { moment, percent } from "../format.js";
import { changeMark, isVisible } from "./board-columns.js";
import { inWords } from "./moves.js";
import { lineupTag, panel } from "./parts.js";
import { headColumn, numberColumn, table, textColumn } from "./table.js";

const COLUMNS = [
  headColumn("Time", (row) => moment(row.published_at)),
  textColumn("What changed", why, { class: "wraps" }),
  textColumn("Lineup", (row) => [h("span.slot", row.slot), " ", lineupTag(row.lineup_status)], {
    class: "medium",
  }),
  numberColumn("Formula", (row) => percent(row.formula_probability), { class: "medium muted" }),
  numberColumn("Chance", (row) => {
    const moved = row.revision > 1 && row.probability - (row.previous_probability ?? 0);
    return [isVisible(moved) && changeMark(moved), " ", h("b", percent(row.probability))];
  }),
];

function why({ revision, differences }) {
  if (revision === 1) return "First board";
  return inWords(differences) || "The board before this one is no longer kept";
}

export function revisionsPanel(revisions) {
  if (!revisions.length) {
    return panel("Revisions", h("p.muted", "This game's revisions are no longer kept."));
  }
  return panel(
    "Revisions",
    revisions.length > 1 && stepChart(revisions),
    table("Each revision", COLUMNS, revisions.toReversed(), (row) => ({ key: row.revision })),
  );
}
