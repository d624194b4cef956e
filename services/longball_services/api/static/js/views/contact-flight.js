// One ball of the contact view, opened to show its flight in every park.

import { resource } from "../api.js";
import { flightsInParks } from "../charts/flight.js";
import { h } from "../dom.js";
import { fixed, plural } from "../format.js";
import { redraw } from "../redraw.js";
import { panel, pending } from "./parts.js";

let opened; // the path of the ball that is shown

const pathOf = (ball) => `games/${ball.game_id}/contacts/${ball.at_bat_number}/parks`;
const isOpened = (ball) => opened === pathOf(ball) && ball.parks != null;

export function open(ball) {
  opened = pathOf(ball);
  redraw();
  // Two frames on, the panel has been drawn.
  requestAnimationFrame(() =>
    requestAnimationFrame(() => document.querySelector(".flight button")?.focus()),
  );
}

function close() {
  document.querySelector('button.parks[aria-expanded="true"]')?.focus();
  opened = null;
  redraw();
}

/** Nothing, unless one of these balls is open. */
export function flightPanel(balls, park) {
  const ball = balls.find(isOpened);
  if (!ball) return null;
  const flights = resource(opened);
  const launch = `${fixed(ball.launch_speed_mph, 1)} mph at ${fixed(ball.launch_angle_deg, 0)}°`;
  const expected = ball.carry_ft ? `about ${fixed(ball.carry_ft, 0)} ft` : "on the ground";
  const distance = ball.distance_ft ? `${fixed(ball.distance_ft, 0)} ft` : expected;
  return h(
    "div.flight",
    { key: "flight", onkeydown: ({ key }) => void (key === "Escape" && close()) },
    panel(
      "In every park",
      h(
        "div.heading",
        h(
          "p",
          h("b", ball.batter),
          `: ${launch}, ${distance}. It leaves ${plural(ball.home_run_parks, "park")}, `,
          "in this game's weather and each park's own air.",
        ),
        h("button", { onclick: close }, "Close"),
      ),
      flights.data ? flightsInParks(flights.data, park?.venue_id) : pending(flights),
    ),
  );
}

export function parksButton(ball) {
  if (ball.parks == null) return ball.home_run_parks ?? "–";
  const props = {
    onclick: () => open(ball),
    title: ball.park_names || null,
    "aria-expanded": String(isOpened(ball)),
    "aria-label": `${ball.batter}'s ball leaves ${plural(ball.home_run_parks, "park")}: show each`,
  };
  return h("button.parks", props, ball.home_run_parks);
}
