// A game's balls in play: what each deserved, against what happened.

import { link } from "../address.js";
import { resource } from "../api.js";
import { gamesInOrder } from "../board.js";
import { sprayChart } from "../charts/spray.js";
import { h } from "../dom.js";
import { average, day, fixed, gameStatus, matchup, percent, playerName, words } from "../format.js";
import { live } from "../live.js";
import { redraw } from "../redraw.js";
import { flightPanel, open, parksButton } from "./contact-flight.js";
import { dayPage } from "./day.js";
import { caveatNotices, empty, panel, pending, playerLink, select } from "./parts.js";
import { headColumn, numberColumn, table, textColumn } from "./table.js";

let pointedAt; // the at-bat under the pointer, in the chart or the list

export function contactView(_, gameId) {
  const games = live.board ? gamesInOrder(live.board) : [];
  if (!gameId) {
    const first = games.find((game) => game.status === "started") ?? games[0];
    // Naming the game in the address keeps the page on it when another starts.
    if (first) location.replace(link(`contact/${first.game_id}`));
    return { title: "Live contact", body: dayPage("Live contact", () => null) };
  }
  const [scheduled, scored] = [resource(`games/${gameId}`), resource(`games/${gameId}/contacts`)];
  const game = scheduled.data;
  const listed = !game || live.board?.games.has(gameId) ? games : [game, ...games];
  const options = listed.map((each) => [
    each.game_id,
    `${matchup(each)}, ${gameStatus(each).toLowerCase()}`,
  ]);
  const body = [
    h(
      "div.heading",
      h(
        "div",
        h("h1", "Live contact"),
        h(
          "p.muted",
          game
            ? [matchup(game), gameStatus(game), game.venue.name, day(game.date)].join(" · ")
            : "\u00a0",
        ),
      ),
      select("Game", gameId, options, (chosen) => location.assign(link(`contact/${chosen}`))),
    ),
    game && caveatNotices([{ simulated: game.simulated }]),
    !game ? pending(scheduled) : !scored.data ? pending(scored) : balls(game, scored.data),
  ];
  return { title: game ? `${matchup(game)} contact` : "Live contact", body };
}

function balls(game, { contacts, totals, park }) {
  if (!contacts.length) {
    return empty(
      "No ball has been put in play.",
      "Each one appears here as it is hit. Choose another game meanwhile.",
    );
  }
  const names = new Map([
    ...game.hitters.map((row) => [row.batter_id, row.name]),
    ...[game.away, game.home].map(({ starter }) => [starter.player_id, starter.name]),
  ]);
  const named = (name, id) => playerName(name ?? names.get(id), id);
  const team = (side) => game[side].abbreviation;
  const rows = contacts
    .map((ball) => ({
      ...ball,
      game_id: game.game_id,
      team: team(ball.side),
      batter: named(ball.batter_name, ball.batter_id),
      pitcher: named(ball.pitcher_name, ball.pitcher_id),
    }))
    .sort((a, b) => b.at_bat_number - a.at_bat_number);
  const players = (lines, id) =>
    lines
      .map((line) => ({
        ...line,
        label: [playerLink(line[id], named(line.name, line[id])), " ", h("small", team(line.side))],
      }))
      .sort((a, b) => b.xwoba - a.xwoba);
  const teams = ["away", "home"].map((side) => ({ ...totals.teams[side], label: team(side) }));
  return h(
    "div.columns.contact",
    flightPanel(rows, park),
    h(
      "div",
      panel(
        "Spray chart",
        sprayChart(rows, park, (ball) => ({ ...linked(ball), onclick: () => open(ball) })),
      ),
      totalsPanel("Teams", "Batting", [
        ...teams,
        { ...totals.game, label: "Game", class: "total" },
      ]),
    ),
    panel("Balls in play", h("div.tall", table("Balls in play", BALL_COLUMNS, rows, linked))),
    totalsPanel("Hitters", "Hitter", players(totals.hitters, "batter_id")),
    totalsPanel("Pitchers", "Pitcher", players(totals.pitchers, "pitcher_id")),
  );
}

/** What ties a ball's mark to its row. */
function linked({ at_bat_number }) {
  const point = (number) => () => {
    pointedAt = number;
    redraw();
  };
  return {
    key: at_bat_number,
    class: pointedAt === at_bat_number && "pointed",
    onpointerenter: point(at_bat_number),
    onpointerleave: point(null),
  };
}

function result(ball) {
  const outcome = ball.outcome ? words(ball.outcome).replace("Fielders", "Fielder's") : "Pending";
  return [
    ball.outcome === "home_run" ? h("b.homer", outcome) : outcome,
    ball.barrel && [" ", h("span.tag", "Barrel")],
  ];
}

const BALL_COLUMNS = [
  numberColumn("Inn.", (ball) => ball.inning ?? "–", { class: "medium muted", title: "Inning" }),
  headColumn(
    "Hitter",
    (ball) => [
      playerLink(ball.batter_id, ball.batter),
      " ",
      h("small", ball.team),
      h("small.below", "off ", playerLink(ball.pitcher_id, ball.pitcher)),
    ],
    { class: "wraps" },
  ),
  numberColumn("mph", (ball) => fixed(ball.launch_speed_mph, 1), { title: "Exit velocity" }),
  numberColumn("Angle", (ball) => fixed(ball.launch_angle_deg, 0), {
    class: "medium",
    title: "Launch angle, in degrees",
  }),
  numberColumn("HR", (ball) => percent(ball.p_home_run, 0), {
    class: "medium",
    title: "The chance that such a ball is a home run",
  }),
  numberColumn("Parks", parksButton, { title: "How many of the thirty parks it would leave" }),
  numberColumn("xwOBA", (ball) =>
    ball.xwoba == null ? h("span.muted", "Unscored") : h("b", average(ball.xwoba)),
  ),
  textColumn("Result", result, { class: "wraps" }),
];

function totalsPanel(title, heading, lines) {
  const columns = [
    headColumn(heading, (line) => line.label, { class: "wraps" }),
    numberColumn("Balls", (line) => line.balls),
    numberColumn("xwOBA", (line) => h("b", average(line.xwoba)), {
      title: "On contact, over the balls that were tracked",
    }),
    numberColumn("wOBA", (line) => average(line.woba), {
      title: "What happened on the same balls",
    }),
    numberColumn("xH", (line) => fixed(line.expected_hits, 1), {
      class: "medium",
      title: "Expected hits",
    }),
    numberColumn("H", (line) => line.hits, { class: "medium", title: "Hits" }),
    numberColumn("xHR", (line) => fixed(line.expected_home_runs, 1), {
      title: "Expected home runs",
    }),
    numberColumn("HR", (line) => line.home_runs, { title: "Home runs" }),
  ];
  return panel(
    title,
    table(title, columns, lines, (line) => ({ class: line.class })),
  );
}
