// Numbers, times and terms as the page writes them. What is unknown is a dash.

import { gameNumber } from "./live.js";

const DASH = "–";
const known =
  (write) =>
  (value, ...rest) =>
    value == null ? DASH : write(value, ...rest);
const withMinus = (text) => text.replace("-", "−");

export const fixed = known((value, digits = 2) => withMinus(value.toFixed(digits)));
export const count = known((value) => value.toLocaleString("en-US"));
export const percent = known((share, digits = 1) => `${fixed(100 * share, digits)}%`);
export const times = known((multiplier) => `×${multiplier.toFixed(2)}`);
/** As baseball writes an average: .312 and 1.250. */
export const average = known((value) => value.toFixed(3).replace(/^0/, ""));
/** A change in probability, in percentage points with its sign. */
export const points = known((change, digits = 1) => {
  const size = Math.abs(100 * change).toFixed(digits);
  return Number(size) ? `${change > 0 ? "+" : "−"}${size}` : size;
});
export const plural = (number, noun) => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;

const ordinals = new Intl.PluralRules("en-US", { type: "ordinal" });
export const ordinal = (number) =>
  `${number}${{ one: "st", two: "nd", few: "rd" }[ordinals.select(number)] ?? "th"}`;

const clockOf = (options) =>
  new Intl.DateTimeFormat(undefined, { hour: "numeric", minute: "2-digit", ...options });
const [toMinute, toSecond] = [clockOf(), clockOf({ second: "2-digit" })];
export const clock = known((moment) => toMinute.format(new Date(moment)));
export const startClock = (game) => (game.start_time_tbd ? "Time TBD" : clock(game.starts_at));
export const zonedClock = (moment, timeZone) =>
  clockOf({ timeZone, timeZoneName: "short" }).format(new Date(moment));

/** The time to the second if it was today, and otherwise the date and time. */
export const moment = known((when) => {
  const then = new Date(when);
  if (then.toDateString() === new Date().toDateString()) return toSecond.format(then);
  return clockOf({ month: "short", day: "numeric" }).format(then);
});

export const day = known((date, dateStyle = "medium") =>
  new Date(date).toLocaleDateString(undefined, { dateStyle, timeZone: "UTC" }),
);
export const daysBetween = (first, last) => (new Date(last) - new Date(first)) / 86_400_000;

const SPELLINGS = {
  woba: "wOBA",
  xwoba: "xwOBA",
  hr: "HR",
  pa: "PA",
  ab: "AB",
  sd: "SD",
  ops: "OPS",
  f: "°F",
  pct: "%",
};

/** "home_run" becomes "Home run". */
export function words(name) {
  const text = name.replace(/[^_]+/g, (word) => SPELLINGS[word] ?? word).replaceAll("_", " ");
  return /^x?wOBA/.test(text) ? text : text.charAt(0).toUpperCase() + text.slice(1);
}

// Letters that are not an accent on another letter, as far as Unicode knows.
const PLAIN_LETTERS = { ø: "o", ł: "l", đ: "d", æ: "ae", œ: "oe", ß: "ss" };

/** For searching: without accents, case or punctuation. */
export const plain = (text) =>
  text
    .normalize("NFKD")
    .replace(/[^\p{L}\p{N} ]/gu, "")
    .toLowerCase()
    .replace(/[^ -~]/g, (letter) => PLAIN_LETTERS[letter] ?? letter);

export const playerName = (name, id) => name ?? `Player ${id}`;

export function matchup(game) {
  const number = gameNumber(game) ? ` (game ${game.game_number})` : "";
  return `${game.away.abbreviation} at ${game.home.abbreviation}${number}`;
}

export const gameStatus = (game) => (game.status === "started" ? "In play" : words(game.status));
export const isCalledOff = (game) => ["postponed", "cancelled"].includes(game.status);
export const isIndoors = (game) =>
  game.roof === "closed" || (!game.roof && game.venue.roof_type === "dome");
export const temperature = ({ temperature_f }) =>
  temperature_f != null && `${fixed(temperature_f, 0)}°F`;

export function wind({ wind_mph, wind_direction }) {
  if (wind_mph == null) return "Wind unknown";
  if (wind_mph < 0.5 || wind_direction === "calm") return "Calm";
  return `${fixed(wind_mph, 0)} mph ${wind_direction?.replaceAll("_", " ") ?? "wind"}`;
}
