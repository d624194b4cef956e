// A hitter's or pitcher's page.

import { amend, link } from "../address.js";
import { resource } from "../api.js";
import { timeline } from "../charts/timeline.js";
import { h } from "../dom.js";
import { average, count, day, fixed, percent, times } from "../format.js";
import { notes, seasonPicker, SLOW_AT_FIRST } from "./almanac.js";
import { figures, panel, pending, select } from "./parts.js";
import { parkPanels } from "./player-parks.js";
import { headColumn, numberColumn, table, textColumn } from "./table.js";

const HANDS = { L: "left", R: "right", S: "both ways" };

export function playerView(query, id) {
  if (!id) return null;
  const found = resource(`player/${id}`, { season: query.get("season") });
  const player = found.data;
  const others = h("a.button", { href: link("leaders") }, "Find another");
  if (!player) {
    const body = [h("div.heading", h("h1", "Player"), others), pending(found, SLOW_AT_FIRST)];
    return { title: "Player", body };
  }
  const roles = [player.hitting, player.pitching].filter(Boolean);
  const page = roles.find((each) => each.role === query.get("role")) ?? roles[0];
  const seasons = roles.flatMap((each) => each.seasons.map((line) => line.season));
  const choices = roles.map(({ role }) => [role, `A ${role}`]);
  const record = [
    page.platoon.length > 0 && platoon(page, player.season),
    panel("Seasons", h("div.short", table("Seasons", SEASONS, page.seasons.toReversed()))),
  ];
  const body = [
    h(
      "div.heading",
      h("div", h("h1", player.name), h("p.muted", about(player, page))),
      h(
        "div.controls",
        roles.length > 1 && select("As", page.role, choices, (role) => amend({ role })),
        seasonPicker(player.season, seasons, (season) => amend({ season })),
        others,
      ),
    ),
    figures(headlines(page, player.season).filter(Boolean)),
    notes(player.notes),
    h(
      "div.sheets",
      page.trend.length > 1 && trend(page, player.season),
      page.rolling.length > 1 && rolling(page),
      parkPanels(page, player.season, query.get("park")),
      page.starts.length ? [h("div.stacked", record), starts(page)] : record,
    ),
  ];
  return { title: player.name, body };
}

function about({ team, bats, throws, birth_date }, { role }) {
  return [
    team,
    bats && `Bats ${HANDS[bats]}`,
    throws && `Throws ${HANDS[throws]}`,
    birth_date && `Born ${day(birth_date)}`,
    role === "pitcher" && "Every figure is what he allows",
  ]
    .filter(Boolean)
    .join(" · ");
}

function headlines({ talent, contact, seasons, league_xwoba }, season) {
  const line = seasons.find((each) => each.season === season);
  const expected = contact && [
    contact.pa !== line?.pa && `In ${contact.pa} tracked PA: ${contact.home_runs} hit.`,
    contact.expected_from_speed_and_angle != null &&
      `${fixed(contact.expected_from_speed_and_angle, 1)} expected from speed and angle.`,
    `${fixed(contact.expected_with_direction_and_park, 1)} with direction, park and weather.`,
  ];
  return [
    talent && [
      "Talent: home runs per 600 PA",
      fixed(talent.home_runs_per_600, 1),
      `${times(talent.index)} the league, in a neutral setting`,
    ],
    talent && [
      `Rank, through ${day(talent.through)}`,
      talent.rank ? `No. ${talent.rank}` : "Unranked",
      talent.rank ? `of ${talent.ranked} ${talent.peers}` : "He has played too little lately",
    ],
    line && [
      `Home runs in ${season}`,
      line.home_runs,
      expected?.filter(Boolean).join(" ") ?? `in ${count(line.pa)} PA`,
    ],
    contact && [
      `xwOBA in ${season}`,
      average(contact.xwoba),
      `${average(contact.xwoba_on_contact)} on contact. His wOBA is ${average(contact.woba)}, ` +
        `and the league's xwOBA ${average(league_xwoba)}.`,
    ],
  ];
}

/** Beside a season's weekly points, a few yearly ones would take most of the width. */
function trend({ trend }, season) {
  const yearOf = (point) => Number(point.date.slice(0, 4));
  const weekly = trend.filter((point) => yearOf(point) >= season);
  const drawn = weekly.length > 2 ? weekly : trend;
  const earlier = trend.filter((point) => !drawn.includes(point));
  const endings = earlier.map((point) => `${yearOf(point)} at ${times(point.index)}`);
  const scale = { write: times, level: [1, "The league"] };
  return panel(
    "Talent over time",
    timeline("Talent", drawn, [["index", "His rate"]], scale),
    endings.length > 0 && h("p.muted", `He ended ${new Intl.ListFormat("en").format(endings)}.`),
  );
}

function rolling(page) {
  const series = [
    ["xwoba", "xwOBA"],
    ["woba", "wOBA"],
  ];
  const scale = { write: average, level: [page.league_xwoba, "The league"] };
  return panel("His last 100 PA", timeline("Rolling xwOBA", page.rolling, series, scale));
}

const SEASONS = [
  headColumn("Season", (line) => line.season),
  textColumn("Team", (line) => line.team),
  numberColumn("PA", (line) => count(line.pa)),
  numberColumn("HR", (line) => line.home_runs),
];

function platoon({ role, platoon, contact }, season) {
  const opponents = role === "hitter" ? "HP" : "HB";
  const columns = [
    headColumn("Against", (split) => split.against + opponents),
    numberColumn("Talent", (split) => h("b", fixed(split.home_runs_per_600, 1))),
    numberColumn("PA", (split) => count(split.pa)),
    numberColumn("HR", (split) => split.home_runs),
    contact && numberColumn(`${season} xwOBA`, (split) => average(split.xwoba)),
  ];
  return panel(
    "Platoon split",
    table("Platoon split", columns.filter(Boolean), platoon),
    h(
      "p.muted",
      "Talent is per 600 PA, and trusts his own split only as far as it deserves. PA and HR cover ",
      role === "hitter" ? "his career, as far back as the ratings go." : "his last 365 days.",
    ),
  );
}

function starts({ role, starts, forecasts }) {
  const published = starts.filter((start) => start.published).length;
  const columns = [
    headColumn("Date", (start) => [day(start.date), start.published && h("small", " published")]),
    textColumn("Against", (start) => start.opponent),
    role === "hitter" && numberColumn("Chance", (start) => percent(start.probability)),
    numberColumn("Expected", (start) => fixed(start.expected_home_runs)),
    numberColumn("HR", (start) => (start.home_runs ? h("b.homer", start.home_runs) : 0)),
  ];
  return panel(
    "Forecasts and results",
    forecasts &&
      h(
        "p",
        `In ${count(forecasts.starts)} starts, the forecasts came to `,
        h("b", fixed(forecasts.expected_home_runs, 1)),
        " home runs, and there were ",
        h("b", forecasts.home_runs),
        ".",
      ),
    h("div.tall", table("Starts", columns.filter(Boolean), starts.toReversed())),
    published < starts.length &&
      h(
        "p.muted",
        published ? "Those not marked as published" : "These",
        " are the backtest's: made afterwards, from only what was known at first pitch.",
      ),
  );
}
