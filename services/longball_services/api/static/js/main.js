// Picks the view that the address names, and draws it inside the page's frame.

import { chosenDate, here, link } from "./address.js";
import { outdate } from "./api.js";
import { h, patch } from "./dom.js";
import { follow } from "./live.js";
import { drawWith, redraw } from "./redraw.js";
import { theme } from "./theme.js";
import { boardView } from "./views/board.js";
import { contactView } from "./views/contact.js";
import { frame } from "./views/frame.js";
import { gamesView } from "./views/games.js";
import { hitterView } from "./views/hitter.js";
import { leadersView } from "./views/leaders.js";
import { parksView } from "./views/parks.js";
import { empty } from "./views/parts.js";
import { playerView } from "./views/player.js";
import { recordView } from "./views/record.js";
import { slateView } from "./views/slate.js";
import { studiesView } from "./views/studies.js";
import { whatIfView } from "./views/what-if.js";

// Each takes the query and the rest of the path, and returns {title, body}, or null if the
// path names nothing.
const VIEWS = new Map([
  ["board", boardView],
  ["games", gamesView],
  ["slate", slateView],
  ["what-if", whatIfView],
  ["hitter", hitterView],
  ["contact", contactView],
  ["player", playerView],
  ["leaders", leadersView],
  ["parks", parksView],
  ["record", recordView],
  ["studies", studiesView],
]);
// No update says when these change.
const UNPUSHED = ["track-record", "player/", "leaders", "parks"];
const ASK_AGAIN_MS = 60_000;

const places = new Map(); // for each address, where the reader was on leaving it
let shown;

function notFound() {
  const way = h("a", { href: link("board") }, "Go to the board");
  return { title: "Not found", body: [h("h1", "Not found"), empty("There is no such page.", way)] };
}

function draw() {
  const { path, query } = here();
  const [name = "board", ...rest] = path;
  const page = [name, ...rest].join("/");
  const arriving = shown && page !== shown.page;
  if (arriving) places.set(shown.hash, { top: scrollY, href: document.activeElement.href });

  follow(chosenDate());
  const view = VIEWS.get(name);
  const takesPath = view && rest.length < Math.max(1, view.length);
  const { title, body } = (takesPath && view(query, ...rest)) || notFound();
  document.title = `${title} · Longball`;
  document.documentElement.dataset.theme = theme();
  patch(document.getElementById("app"), frame(name, body));

  if (arriving) returnTo(places.get(location.hash) ?? { top: 0 });
  shown = { page, hash: location.hash };
}

function returnTo({ top, href }) {
  const main = document.querySelector("main");
  // A picker that leads from one page to the next of its kind keeps the focus.
  if (!document.activeElement.matches("select")) {
    const followed = [...main.querySelectorAll("a")].findLast((anchor) => anchor.href === href);
    (followed ?? main).focus({ preventScroll: true });
  }
  scrollTo(0, top);
}

addEventListener("keydown", (event) => {
  const search = document.querySelector("input[type=search]");
  if (event.key === "/" && search && !event.target.matches("input, select")) {
    event.preventDefault();
    search.select();
  }
});
addEventListener("popstate", redraw);
history.scrollRestoration = "manual";
setInterval(() => UNPUSHED.forEach(outdate), ASK_AGAIN_MS);
drawWith(draw);
