// How the boards published before first pitch turned out.

import { amend } from "../address.js";
import { apiUrl, resource } from "../api.js";
import { reliabilityPlot } from "../charts/reliability.js";
import { h } from "../dom.js";
import { count, day, fixed, percent, plural, words } from "../format.js";
import { dateField, download, empty, figures, panel, pending } from "./parts.js";
import { recordDayView } from "./record-day.js";
import { headColumn, numberColumn, table, textColumn } from "./table.js";

const labelled = (models) => Object.keys(models).map((name) => [name, words(name)]);
const SCORES = [
  ["mean_predicted", "Average forecast", percent],
  ["mean_observed", "Happened", percent],
  ["skill", "Skill", (value) => percent(value, 2)],
  ["log_loss", "Log loss", (value) => fixed(value, 4)],
  ["brier", "Brier score", (value) => fixed(value, 4)],
  ["auc", "AUC", (value) => fixed(value, 3)],
  ["calibration_slope", "Calibration slope", fixed],
  ["top_ten_predicted", "Daily top ten, forecast", percent],
  ["top_ten_observed", "Daily top ten, happened", percent],
];

export function recordView(query, date) {
  if (date) return recordDayView(date);
  const span = { since: query.get("since"), until: query.get("until") };
  const found = resource("track-record", span);
  const body = [
    h(
      "div.heading",
      h(
        "div",
        h("h1", "Track record"),
        h(
          "p.muted",
          "Each game's last board before first pitch, graded on the hitters who started.",
        ),
      ),
      h(
        "div.controls",
        dateField("From", span.since, (since) => amend({ since })),
        dateField("To", span.until, (until) => amend({ until })),
        download(apiUrl("track-record.csv", span)),
      ),
    ),
    found.data && cautions(found.data),
    !found.data
      ? pending(found)
      : found.data.empty
        ? nothingGraded(found.data, span)
        : graded(found.data),
  ];
  return { title: "Track record", body };
}

function cautions({ corrections, losses }) {
  const withheld = Object.keys(corrections.models);
  return [
    losses.map((what) => h("p.notice.bad", h("b", "May be incomplete. "), what)),
    corrections.games > 0 &&
      h(
        "p.notice.warn",
        h("b", `Results changed after grading: ${plural(corrections.games, "game")}. `),
        withheld.length > 0
          ? `That would flatter the ${withheld.join(" and ")} scores, so those use the results as first sent.`
          : "The scores use the results as they now stand.",
      ),
  ];
}

function nothingGraded({ message, games }, { since, until }) {
  if (since || until) {
    return empty(
      "No game was graded in these dates.",
      h("button", { onclick: () => amend({ since: null, until: null }) }, "Show every date"),
    );
  }
  return empty(
    message,
    games.pending + games.void > 0 && `So far: ${ungraded(games)}. `,
    "Simulated and replayed days never count. Leave ",
    h("code", "longball up --live"),
    " running through a day's games, or score past seasons with ",
    h("code", "longball backtest"),
    ".",
  );
}

function ungraded(games) {
  const reasons = Object.entries(games.void_because).map(
    ([reason, number]) => `${count(number)} ${reason.replaceAll("_", " ")}`,
  );
  return `${count(games.pending)} pending, ${count(games.void)} void${reasons.length ? ` (${reasons.join(", ")})` : ""}`;
}

function graded(record) {
  const { games, hitters, models, starting, days, first_date, last_date } = record;
  return [
    figures([
      ["Days", count(days.length), `${day(first_date)} to ${day(last_date)}`],
      ["Games graded", count(games.graded), ungraded(games)],
      ["Starters who homered", count(hitters.homered), `of ${count(hitters.graded)}`],
      [
        "Forecast to homer",
        fixed(models.fitted.mean_predicted * hitters.graded, 1),
        `${fixed(models.formula.mean_predicted * hitters.graded, 1)} by the formula`,
      ],
    ]),
    h(
      "div.columns",
      panel(
        "Reliability",
        reliabilityPlot(models, "Homered"),
        h(
          "p.muted",
          "Good forecasts lie on the diagonal. Bars are 95% intervals for each group's rate.",
        ),
      ),
      panel(
        "Scores",
        scores(models),
        h(
          "p.muted",
          "Skill is the fall in log loss from giving everyone the same chance. With ten days or more, each score has a 95% interval from resampling days.",
        ),
      ),
      panel("By forecast", h("div.tall", calibration(models))),
      panel("By day", h("div.tall", byDay(days, models))),
      record.two_or_more.graded > 0 && panel("Home runs by starters", counts(record)),
      starting.graded > 0 &&
        panel(
          "Chance of starting",
          reliabilityPlot(starting.models, "Started"),
          h(
            "p.muted",
            `${plural(starting.graded, "hitter")} before lineups were confirmed, of whom ${count(starting.started)} started.`,
          ),
        ),
    ),
  ];
}

function scores(models) {
  const cell =
    (model) =>
    ([name, , write]) => [
      write(model[name]),
      model[`${name}_low`] != null &&
        h("small.below", `${write(model[`${name}_low`])} to ${write(model[`${name}_high`])}`),
    ];
  const columns = labelled(models).map(([name, label]) => numberColumn(label, cell(models[name])));
  return table(
    "Scores",
    [headColumn("Score", ([, label]) => label, { class: "wraps" }), ...columns],
    SCORES,
  );
}

function counts({ expected_home_runs, two_or_more }) {
  const rows = labelled(expected_home_runs).flatMap(([name, label]) => {
    const [all, twice] = [expected_home_runs[name], two_or_more.models[name]];
    const starters = twice.calibration.reduce((sum, group) => sum + group.count, 0);
    return [
      [label, "Home runs", all.expected, all.hit],
      [label, "Two or more", twice.mean_predicted * starters, twice.mean_observed * starters],
    ];
  });
  return table(
    "Home runs by starters",
    [
      textColumn("Model", (row) => row[0]),
      headColumn("Count", (row) => row[1]),
      numberColumn("Forecast", (row) => fixed(row[2], 1)),
      numberColumn("Happened", (row) => count(Math.round(row[3]))),
    ],
    rows,
  );
}

function calibration(models) {
  const groups = labelled(models).flatMap(([name, model]) =>
    models[name].calibration.map((group) => ({ ...group, model })),
  );
  return table(
    "Calibration",
    [
      textColumn("Model", (group) => group.model),
      headColumn("Group", (group) => `${fixed(100 * group.low, 0)}–${percent(group.high, 0)}`),
      numberColumn("Starters", (group) => count(group.count), { class: "medium" }),
      numberColumn("Forecast", (group) => percent(group.predicted)),
      numberColumn("Homered", (group) => percent(group.observed)),
    ],
    groups,
  );
}

function byDay(days, models) {
  return table(
    "Days",
    [
      headColumn("Date", (each) => h("a", { href: `#/record/${each.date}` }, day(each.date))),
      numberColumn("Starters", (each) => count(each.graded), { class: "medium" }),
      numberColumn("Homered", (each) => each.homered),
      ...labelled(models).map(([name, label]) =>
        numberColumn(label, (each) => fixed(each.expected[name], 1)),
      ),
    ],
    days.toReversed(),
  );
}
