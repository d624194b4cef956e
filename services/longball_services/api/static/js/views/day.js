// The heading of every view of one day: its date, its picker and its caveats.

import { amend, chosenDate, correct, here } from "../address.js";
import { misplaced, resource } from "../api.js";
import { gamesInOrder } from "../board.js";
import { h } from "../dom.js";
import { day, daysBetween, plural } from "../format.js";
import { live } from "../live.js";
import { caveatNotices, dateField, empty, misread, waiting } from "./parts.js";

export const UPCOMING = "not-started";

/** `content(games)` is drawn once the day is known to have games. */
export function dayPage(heading, content) {
  const { query } = here();
  if (query.get("date") && !chosenDate()) return [h("h1", heading), badDate(query.get("date"))];
  const games = live.board ? gamesInOrder(live.board) : [];
  const date = live.board?.date ?? chosenDate();
  const elsewhere = lookFor(query.get("game"));
  return [
    h(
      "div.heading",
      h(
        "div",
        h("h1", heading),
        h("p.muted", live.board ? day(date, "full") : "\u00a0", ratingsDate(games)),
      ),
      datePicker(date),
    ),
    caveatNotices(games),
    elsewhere?.error && misread(query.get("game"), "a game", "It may be too old to be kept."),
    !live.board || (elsewhere && !elsewhere.error)
      ? waiting()
      : games.length
        ? content(games)
        : noGames(date),
  ];
}

function badDate(text) {
  return empty(
    misplaced(text, "a date, like 2025-07-04,"),
    h("button", { onclick: () => amend({ date: null }) }, "Show today"),
  );
}

/** A link to a game outlives its day: if the game is not on this board, go to the one it is on. */
function lookFor(gameId) {
  if (!live.board || !gameId || gameId === UPCOMING || live.board.games.has(gameId)) return null;
  const found = resource(`games/${encodeURIComponent(gameId)}`);
  if (found.data && !found.loading && found.data.date !== live.board.date) {
    correct({ date: found.data.date });
  }
  return found;
}

export function ratingsDate(games) {
  if (!games.length) return null;
  const [through] = games.map((game) => game.ratings_through).sort();
  const age = daysBetween(through, games[0].date);
  const fittedLater = games.some((game) => game.later_coefficients && !game.simulated);
  return [
    ` · Ratings through ${day(through)}${fittedLater ? ", in a model fitted after this day" : ""} `,
    games.some((game) => game.old_ratings) && h("span.tag.old", `${plural(age, "day")} old`),
  ];
}

const storedDates = () => resource("dates").data?.dates ?? [];
const show = (date) => amend({ date, game: null });

function datePicker(date) {
  const step = (label, sign, to) =>
    h(
      "button",
      {
        "aria-label": label,
        title: label,
        "aria-disabled": !to && "true",
        onclick: () => to && show(to),
      },
      sign,
    );
  return h(
    "div.dates",
    here().query.has("date") && h("button.today", { onclick: () => show(null) }, "Today"),
    step(
      "Previous day with games",
      "‹",
      storedDates().findLast((each) => each < date),
    ),
    dateField("Date", date, show),
    step(
      "Next day with games",
      "›",
      storedDates().find((each) => each > date),
    ),
  );
}

function noGames(date) {
  if (storedDates().length) {
    return empty(
      "There are no games on this date.",
      "The arrows lead to the days that have some. For a past day, run ",
      h("code", `longball up --replay ${date}`),
      ".",
    );
  }
  return empty(
    "There are no games yet.",
    "They appear here as soon as they are scheduled. Send your own with ",
    h("code", "longball events publish FILE"),
    ", or watch a simulated day with ",
    h("code", "longball up --demo"),
    ".",
  );
}
