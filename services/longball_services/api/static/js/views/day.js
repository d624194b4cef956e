// The heading of every view of one day: its date, its picker and its caveats.

import { amend, here } from "../address.js";
import { resource } from "../api.js";
import { gamesInOrder } from "../board.js";
import { h } from "../dom.js";
import { day, daysBetween, plural } from "../format.js";
import { live } from "../live.js";
import { caveatNotices, dateField, empty, waiting } from "./parts.js";

const OLD_RATINGS_DAYS = 3;

/** `content(games)` is drawn once the day is known to have games. */
export function dayPage(heading, content) {
  const games = live.board ? gamesInOrder(live.board) : [];
  const date = live.board?.date ?? here().query.get("date");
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
    !live.board ? waiting() : games.length ? content(games) : noGames(date),
  ];
}

export function ratingsDate(games) {
  if (!games.length) return null;
  const [through] = games.map((game) => game.ratings_through).sort();
  const age = daysBetween(through, games[0].date);
  const fittedLater = games.some((game) => game.later_coefficients && !game.simulated);
  return [
    ` · Ratings through ${day(through)}${fittedLater ? ", in a model fitted after this day" : ""} `,
    age > OLD_RATINGS_DAYS && h("span.tag.old", `${plural(age, "day")} old`),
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
