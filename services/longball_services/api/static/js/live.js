// The one connection to the event stream, and all that it has told the page.

import { apiUrl, outdate, retryFailures } from "./api.js";
import { applyUpdate, fromSnapshot } from "./board.js";
import { redraw } from "./redraw.js";

const SILENCE_MS = 25_000; // two heartbeats missed
const FIRST_RETRY_MS = 500;
const LAST_RETRY_MS = 5000;
const UPDATES_KEPT = 60;

export const live = {
  board: null,
  updates: [],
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
    Object.assign(live, { board: fromSnapshot(message), updates: [], sources, stalled, losses });
    for (const path of ["games/", "moves", "dates", "slate", "what-if"]) outdate(path);
  },
  board(update) {
    outdate(`games/${update.game_id}`);
    outdate("slate");
    outdate(`what-if?game=${update.game_id}&`);
    if (update.revision === 1) outdate("dates");
    if (update.date === live.board.date) {
      live.updates = [...live.updates.slice(1 - UPDATES_KEPT), update];
    }
    if (!applyUpdate(live.board, update)) startAfresh();
  },
  contacts(update) {
    outdate(`games/${update.game_id}/contacts`);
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
