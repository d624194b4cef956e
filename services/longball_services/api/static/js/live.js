// The one connection to the event stream, and all that it has told the page.

import { apiUrl, outdate, retryFailures } from "./api.js";
import { applyResult, applyUpdate, fromSnapshot } from "./board.js";
import { redraw } from "./redraw.js";

const SILENCE_MS = 25_000; // two heartbeats missed
const FIRST_RETRY_MS = 500;
const LAST_RETRY_MS = 5000;
const OF_THE_DAY = ["moves", "news", "results", "slate"];

export const live = {
  board: null,
  sources: [],
  stalled: [],
  losses: [],
  lost: false,
  heardAt: null,
};

let wantedDate;
let stream;
let cursor;
let timer;
let failures = 0;

/** Show this date's board. Null means the day being played, whichever that becomes. */
export function follow(date) {
  if (date === wantedDate) return;
  wantedDate = date;
  live.board = cursor = null;
  connect();
}

/** Which game of a doubleheader it is, or null. Only the second says so itself. */
export function gameNumber(game) {
  const isLater = (other) =>
    other.game_number > 1 && other.date === game.date && other.home.team_id === game.home.team_id;
  return [game, ...(live.board?.games.values() ?? [])].some(isLater) ? game.game_number : null;
}

function connect() {
  hangUp();
  if (document.hidden) return;
  stream = new EventSource(apiUrl("stream", { date: wantedDate, cursor }));
  stream.onmessage = receive;
  stream.onerror = lose; // a browser would retry some failures by itself, but not all
  timer = setTimeout(lose, SILENCE_MS);
}

function hangUp() {
  stream?.close();
  clearTimeout(timer);
}

function lose() {
  hangUp();
  live.lost = true;
  timer = setTimeout(connect, Math.min(FIRST_RETRY_MS * 2 ** failures++, LAST_RETRY_MS));
  redraw();
}

function startAfresh() {
  hangUp();
  cursor = null;
  timer = setTimeout(connect, FIRST_RETRY_MS);
}

function receive(event) {
  clearTimeout(timer);
  timer = setTimeout(lose, SILENCE_MS);
  cursor = event.lastEventId || cursor;
  failures = 0;
  Object.assign(live, { lost: false, heardAt: new Date() });
  const message = JSON.parse(event.data);
  handlers[message.type]?.(message);
  redraw();
}

const handlers = {
  snapshot(message) {
    const { sources, stalled, losses } = message;
    Object.assign(live, { board: fromSnapshot(message), sources, stalled, losses });
    for (const path of [...OF_THE_DAY, "games/", "dates", "what-if"]) outdate(path);
  },
  board(update) {
    outdate(`games/${update.game_id}`);
    for (const path of OF_THE_DAY) outdate(path);
    outdate(`what-if?game=${update.game_id}&`);
    if (update.revision === 1) outdate("dates");
    if (!applyUpdate(live.board, update)) startAfresh();
  },
  contacts(update) {
    outdate(`games/${update.game_id}`);
    if (!update.result || update.date !== live.board.date) return;
    const game = live.board.games.get(update.game_id);
    const [had, has] = [game?.result, update.result].map((each) => each?.home_runs.length);
    if (game?.status === "final" || had !== has) outdate("results");
    applyResult(live.board, update);
  },
  status({ date, sources = [], stalled = [], losses = [] }) {
    Object.assign(live, { sources, stalled, losses });
    retryFailures();
    if (!wantedDate && date && date !== live.board.date) startAfresh();
  },
};

// A browser allows six connections to a host, so hidden tabs give theirs up, and resume later.
document.addEventListener("visibilitychange", connect);
addEventListener("online", connect);
addEventListener("offline", lose);
