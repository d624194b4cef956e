// What surrounds every view: the navigation, and whether what is shown can be trusted.

import { link } from "../address.js";
import { h } from "../dom.js";
import { moment } from "../format.js";
import { live } from "../live.js";
import { otherTheme, switchTheme } from "../theme.js";

const SECTIONS = {
  board: "Board",
  games: "Games",
  slate: "Slate",
  "what-if": "What if",
  contact: "Contact",
  leaders: "Leaders",
  parks: "Parks",
  record: "Track record",
  studies: "Studies",
};
const KEPT_BY = { xwoba: "the batted balls", ledger: "the track record" };
const NEVER_SIMULATED = ["player", "leaders", "parks", "record", "studies"];

export function frame(current, body) {
  const stale = [
    ...live.stalled.map(stalledService),
    ...live.sources.filter((source) => source.stale).map(staleSource),
  ];
  const losses = live.losses.map(lossNotice);
  const skip = () => document.querySelector("main").focus();
  return [
    h("button.skip", { onclick: skip }, "Skip to content"),
    h(
      "header.top",
      h("a.brand", { href: "#/board" }, h("img", { src: "static/icon.svg", alt: "" }), "Longball"),
      h(
        "nav",
        { "aria-label": "Views" },
        Object.entries(SECTIONS).map(([name, label]) =>
          h("a", { href: link(name), "aria-current": name === current && "page" }, label),
        ),
      ),
      h(
        "div.signals",
        { role: "status" },
        isSimulated() && !NEVER_SIMULATED.includes(current) && h("span.tag.simulated", "Simulated"),
        connection(stale),
      ),
      h(
        "button.theme",
        { onclick: switchTheme, "aria-label": `Switch to the ${otherTheme()} theme` },
        h(
          "svg",
          { viewBox: "0 0 16 16", "aria-hidden": "true" },
          h("circle", { cx: 8, cy: 8, r: 6.5 }),
          h("path", { d: "M8 1.5a6.5 6.5 0 0 1 0 13z" }),
        ),
      ),
    ),
    h("div.alerts", { role: "alert" }, live.lost ? disconnected() : [...stale, ...losses]),
    h("main", { key: current, tabindex: -1 }, body),
  ];
}

function isSimulated() {
  return [...(live.board?.games.values() ?? [])].some((game) => game.simulated);
}

function connection(stale) {
  const [state, label] = live.lost
    ? ["lost", "Disconnected"]
    : !live.board
      ? ["waiting", "Connecting"]
      : stale.length
        ? ["stale", "Stale"]
        : ["good", "Connected"];
  return h("span.connection", { class: state }, label);
}

function disconnected() {
  const since = live.heardAt ? `Nothing has arrived since ${moment(live.heardAt)}. ` : "";
  return h(
    "p.notice.bad",
    h("b", "Disconnected. "),
    since,
    "This page keeps trying, and will catch up when Longball answers.",
  );
}

function stalledService({ name, last_ok_at, reason }) {
  const since = last_ok_at && ` (it last kept up at ${moment(last_ok_at)})`;
  const effect = `, so ${KEPT_BY[name] ?? "the board"} may be behind.`;
  return h("p.notice.warn", h("b", "Stale. "), `The ${name} service ${reason}`, since, effect);
}

function lossNotice({ noticed_at, what }) {
  return h("p.notice.bad", h("b", "Lost data. "), `${what} Noticed at ${moment(noticed_at)}.`);
}

function staleSource({ name, last_ok_at, error }) {
  const since = last_ok_at
    ? `has not answered since ${moment(last_ok_at)}`
    : "has not answered yet";
  return staleNotice(`The ${name} source ${since}`, error && ` (${error})`);
}

function staleNotice(...cause) {
  return h("p.notice.warn", h("b", "Stale. "), ...cause, ", so the board may be behind.");
}
