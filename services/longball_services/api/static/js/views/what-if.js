// A game's forecast, or one hitter's, with another wind, temperature, roof, park, starter or slot.

import { amend } from "../address.js";
import { h } from "../dom.js";
import { fixed, matchup, percent, points, times } from "../format.js";
import { latestOf } from "../latest.js";
import { live } from "../live.js";
import { dayPage } from "./day.js";
import { empty, misread, panel, pending, playerLink, select } from "./parts.js";
import { headColumn, numberColumn, table, textColumn } from "./table.js";
import { changesIn, controls, NO_CHANGES } from "./what-if-controls.js";

const whatIf = latestOf("what-if");

export function whatIfView(query) {
  const body = dayPage("What if", (all) => {
    const games = all.filter((each) => !["postponed", "cancelled"].includes(each.status));
    if (!games.length) return empty("Every game on this day has been called off.");
    const game = games.find((each) => each.game_id === query.get("game")) ?? games[0];
    const rows = [...live.board.rows.values()].filter((row) => row.game_id === game.game_id);
    const hitter = rows.find((row) => String(row.batter_id) === query.get("player"));
    const changes = { ...changesIn(query), ...(hitter ? {} : { slot: null }) };
    const subject = { game: game.game_id, date: game.date, player: hitter?.batter_id };
    const found = whatIf({ ...subject, ...changes });
    const answer = found.data?.game_after.game_id === game.game_id && found.data;
    return [
      query.get("player") && !hitter && misread(query.get("player"), "a hitter in this game"),
      pickers(games, game, rows, hitter),
      h(
        "div.what-if",
        answer && headline(answer),
        controls(game, answer ? answer.game_after.venue : game.venue, hitter, changes),
        h(
          "div.outcome",
          found.error && !found.loading
            ? pending(found)
            : answer
              ? details(answer)
              : pending(found),
        ),
      ),
    ];
  });
  return { title: "What if", body };
}

function pickers(games, game, rows, hitter) {
  const byTeam = rows.toSorted(
    (a, b) => a.side.localeCompare(b.side) || (a.slot ?? 10) - (b.slot ?? 10),
  );
  return h(
    "div.controls.subject",
    select(
      "Game",
      game.game_id,
      games.map((each) => [each.game_id, matchup(each)]),
      (id) => amend({ ...NO_CHANGES, game: id, player: null }),
    ),
    select(
      "Hitter",
      String(hitter?.batter_id ?? ""),
      [
        ["", "The whole game"],
        ...byTeam.map((row) => [String(row.batter_id), `${row.name} · ${row.team}`]),
      ],
      (id) => amend({ game: game.game_id, player: id, slot: null }),
    ),
  );
}

const tone = (change, least) => (Math.abs(change) < least ? "muted" : change > 0 ? "up" : "down");

function headline({ before, after, game_before, game_after }) {
  const [label, old, now, write] = after
    ? [`${after.name}'s chance of a home run`, before.probability, after.probability, percent]
    : ["Home runs to expect", game_before.expected_home_runs, game_after.expected_home_runs, fixed];
  const change = now - old;
  return h(
    "div.panel.shift",
    { role: "status" },
    h("p.muted", label),
    h(
      "p.line",
      h("span", h("span.before", write(old)), h("span.muted", " to "), h("b.after", write(now))),
      h(
        "span",
        { class: tone(change, after ? 0.0005 : 0.005) },
        after ? `${points(change)} points` : points(change / 100, 2),
      ),
    ),
  );
}

function details({ moved, hitters, notes, after }) {
  const visible = moved.filter((row) => times(row.before) !== times(row.after));
  const largest = Math.max(0.05, ...hitters.map((row) => Math.abs(row.change)));
  const bar = ({ change }) =>
    h("span.effect", { class: change > 0 ? "up" : "down", "--share": Math.abs(change) / largest });
  const name = (row) => [
    h("span.slot", row.slot),
    " ",
    playerLink(row.batter_id, row.name),
    " ",
    h("small", row.team),
  ];
  const hitterColumns = [
    headColumn("Hitter", name, { class: "wraps" }),
    numberColumn("Now", (row) => percent(row.before), { class: "muted" }),
    numberColumn("Then", (row) => h("b", percent(row.after))),
    numberColumn("Points", (row) =>
      h("span", { class: tone(row.change, 0.0005) }, points(row.change)),
    ),
    textColumn(h("span.unseen", "Size"), bar, { class: "effects medium" }),
  ];
  const movedColumns = [
    headColumn("Multiplier", (row) => row.label, { class: "wraps" }),
    numberColumn("Now", (row) => times(row.before), { class: "muted" }),
    numberColumn("Then", (row) => h("b", times(row.after))),
  ];
  const rowProps = (row) => ({
    key: `${row.side} ${row.batter_id}`,
    class: row.batter_id === after?.batter_id && "pointed",
  });
  return [
    notes.map((note) => h("p.notice", note)),
    panel(
      "What moved",
      visible.length
        ? table("What moved", movedColumns, visible, (row) => ({ key: row.name }))
        : h("p.muted", "Nothing yet. Whatever you change here is not stored."),
    ),
    panel("Every hitter", table("Every hitter", hitterColumns, hitters, rowProps)),
  ];
}
