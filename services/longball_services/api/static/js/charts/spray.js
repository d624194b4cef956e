// Where each ball went. Its colour is what happened, and its size is its xwOBA.

import { h } from "../dom.js";
import { average, plural, words } from "../format.js";
import { field } from "./field.js";
import { legend } from "./plot.js";

const HITS = ["single", "double", "triple"];
const INFIELD_FT = 110;
const GRAVITY_FT_S2 = 32.2;
const FT_S_PER_MPH = 1.467;

/** `linked(ball)` gives each mark its key and its response to the pointer. */
export function sprayChart(balls, linked) {
  const placed = balls.filter((ball) => ball.spray_angle_deg != null && distanceFt(ball) != null);
  const guessed = placed.filter((ball) => ball.distance_ft == null).length;
  return [
    h(
      "svg.spray",
      {
        viewBox: "-310 -480 620 520",
        role: "img",
        "aria-label": "Where each ball went. The list of balls has the figures.",
      },
      field(),
      placed.toSorted((a, b) => b.xwoba - a.xwoba).map((ball) => mark(ball, linked(ball))),
    ),
    legend([
      ["out", "Out"],
      ["hit", "Hit"],
      ["homer", "Home run"],
    ]),
    h(
      "p.muted",
      "Larger marks have a higher xwOBA. The fence is a typical one, and ground balls are drawn in the infield.",
      guessed > 0 && ` For ${plural(guessed, "ball")}, distance is sketched from speed and angle.`,
      placed.length < balls.length &&
        ` Not drawn: ${plural(balls.length - placed.length, "untracked ball")}.`,
    ),
  ];
}

function distanceFt({ distance_ft, launch_speed_mph: mph, launch_angle_deg: angle }) {
  if (mph == null || angle == null) return distance_ft;
  // A grounder's measured distance is to its first bounce, which would pile them all on the plate.
  const rolled = angle < 10 ? (INFIELD_FT * mph) / 90 : 0;
  return Math.max(rolled, distance_ft ?? sketchedFlightFt(mph, angle));
}

/** The flight in a vacuum, shortened so that 103 mph at 28 degrees goes about 400 feet. */
function sketchedFlightFt(mph, angleDeg) {
  const lifted = ((angleDeg + 8) * Math.PI) / 180;
  const vacuum = Math.max(0, ((mph * FT_S_PER_MPH) ** 2 * Math.sin(2 * lifted)) / GRAVITY_FT_S2);
  return (vacuum / (1 + vacuum / 1000)) * Math.min(1, Math.cos(lifted) / 0.75);
}

function mark(ball, props) {
  const [feet, bearing] = [distanceFt(ball), (ball.spray_angle_deg * Math.PI) / 180];
  const kind = ball.outcome === "home_run" ? "homer" : HITS.includes(ball.outcome) ? "hit" : "out";
  return h(
    `circle.ball.${kind}`,
    {
      ...props,
      cx: feet * Math.sin(bearing),
      cy: -feet * Math.cos(bearing),
      r: 4.5 + 7 * Math.sqrt(ball.xwoba),
    },
    h("title", `${ball.batter}: ${words(ball.outcome ?? "pending")}, xwOBA ${average(ball.xwoba)}`),
  );
}
