// Small pieces that several views use.

import { here, link } from "../address.js";
import { misplaced, outdate } from "../api.js";
import { h } from "../dom.js";
import { matchup, playerName, words } from "../format.js";
import { progress } from "../results.js";

export function empty(heading, ...advice) {
  return h("div.empty", h("p", h("b", heading)), h("p", advice));
}

/** A message from the api, with what it puts in backticks set as code. */
export function prose(text) {
  return text.split("`").map((part, index) => (index % 2 ? h("code", part) : part));
}

export function waiting(label = "Loading…") {
  return h("p.empty.waiting", { role: "status" }, label);
}

/** What stands in for a resource that has no data. */
export function pending({ error, loading, isBadAddress }, label) {
  if (!error || loading) return waiting(label);
  return h(
    "div.empty",
    { role: "alert" },
    h("p", prose(error)),
    isBadAddress ? wayOut() : h("button", { onclick: () => outdate("") }, "Try again"),
  );
}

/** Asking again would not help, so it leads to the same page without its query, or to the board. */
function wayOut() {
  const { path, query } = here();
  return path.length === 1 && query.size
    ? h("a.button", { href: `#/${path[0]}` }, "Start again")
    : h("a.button", { href: link("board") }, "Go to the board");
}

/** A notice about a part of the address that the view could not use. */
export function misread(text, expected, effect) {
  return h("p.notice.warn", misplaced(text, expected), " ", effect);
}

export function panel(title, ...body) {
  return h("section.panel", { key: title, "aria-label": title }, h("h2", title), body);
}

export function field(label, ...controls) {
  return h("label.field", { key: label }, h("span", label), controls);
}

/** `options` are [value, text] pairs. */
export function select(label, value, options, choose) {
  const listed = options.some(([each]) => each === value) ? options : [...options, [value, value]];
  return field(
    label,
    h(
      "select",
      { value, "aria-label": label, onchange: (event) => choose(event.target.value) },
      listed.map(([each, text]) => h("option", { key: each, value: each }, text)),
    ),
  );
}

export function dateField(label, value, choose) {
  // While a year is being typed, the field passes through years such as 0002.
  const onchange = ({ target }) => target.validity.valid && choose(target.value);
  return field(
    label,
    h("input", { type: "date", min: "1871-01-01", max: "2200-12-31", value, onchange }),
  );
}

export function download(href, label = "Download CSV") {
  const forExcel = /\.csv(\?|$)/.test(href) && `${href}${href.includes("?") ? "&" : "?"}excel=true`;
  return h("a.button", { href: forExcel || href, download: true }, label);
}

/** `items` are [label, value, note] triples. */
export function figures(items) {
  return h(
    "dl.figures",
    items.map(([label, value, note]) =>
      h("div", h("dt", label), h("dd", h("b", value), note && h("small", note))),
    ),
  );
}

export const playerLink = (id, name) => h("a", { href: `#/player/${id}` }, playerName(name, id));
export const homeRunTag = (number) =>
  number > 0 && h("span.tag.homered", number > 1 ? `${number} HR` : "HR");
export const lineupTag = (status) => h("span.lineup", { class: status }, words(status));
export const statusTag = (game) => h("span.tag", { class: game.status }, progress(game));

export const CAVEATS = {
  simulated: ["Simulated", "These games are made up, to show Longball at work."],
  hindsight: ["Hindsight", "The ratings have already seen this day, so these are not forecasts."],
  made_late: [
    "Made late",
    "Some facts were only learned after first pitch, so this was not published in time.",
  ],
};

export function caveatTags(game) {
  return Object.entries(CAVEATS).map(
    ([flag, [label, meaning]]) =>
      game[flag] && h("span.tag", { class: flag, title: meaning }, label),
  );
}

/** A notice for each caveat that applies to any of the games, and for each doubtful event. */
export function caveatNotices(games) {
  const caveats = Object.entries(CAVEATS).map(([flag, [label, meaning]]) => {
    const affected = games.filter((game) => game[flag]).length;
    const extent = affected < games.length ? ` (${affected} of ${games.length} games)` : "";
    return affected > 0 && h("p.notice", { class: flag }, h("b", `${label}${extent}. `), meaning);
  });
  return [...caveats, ...games.flatMap(eventNotices)];
}

function eventNotices(game) {
  return (game.notices ?? []).map(({ effect, reason, event_type, event_id }) =>
    h(
      "p.notice.warn",
      h(
        "b",
        `${effect === "set_aside" ? "Set aside" : "In use, but doubtful"} in ${matchup(game)}. `,
      ),
      `${reason} `,
      h("span.muted", `(game ${game.game_id}, ${event_type} ${event_id})`),
    ),
  );
}
