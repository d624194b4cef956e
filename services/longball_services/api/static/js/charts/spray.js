// Where each ball went. Its colour is what happened, and its size is its xwOBA.

import { h } from "../dom.js";
import { average, plural, words } from "../format.js";
import { field } from "./field.js";
import { legend } from "./plot.js";

const HITS = ["single", "double", "triple"];
const INFIELD_FT = 110;
const WALLS = {
  measured: (park) => `The wall is that of ${park.name}.`,
  signs: () => "The wall follows the park's posted distances.",
  typical: () => "The wall is a typical one.",
};

/** `linked(ball)` gives each mark its key and its response to the pointer. */
export function sprayChart(balls, park, linked) {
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
      field(park?.wall_ft),
      placed.toSorted((a, b) => b.xwoba - a.xwoba).map((ball) => mark(ball, linked(ball))),
    ),
    legend([
      ["out", "Out"],
      ["hit", "Hit"],
      ["homer", "Home run"],
      ...(placed.some((ball) => !ball.outcome) ? [["pending", "Pending"]] : []),
    ]),
    h(
      "p.muted",
      `Larger marks have a higher xwOBA. ${WALLS[park?.wall_source ?? "typical"](park)}`,
      " Ground balls are drawn in the infield.",
      guessed > 0 && ` For ${plural(guessed, "ball")}, distance is worked out from speed and angle.`,
      placed.length < balls.length &&
        ` Not drawn: ${plural(balls.length - placed.length, "untracked ball")}.`,
    ),
  ];
}

export function distanceFt({ distance_ft, carry_ft, launch_speed_mph: mph, launch_angle_deg: angle }) {
  if (mph == null || angle == null) return distance_ft;
  // A grounder's measured distance is to its first bounce, which would pile them all on the plate.
  const rolled = angle < 10 ? (INFIELD_FT * mph) / 90 : 0;
  return Math.max(rolled, distance_ft ?? carry_ft ?? 0);
}

function kindOf({ outcome }) {
  if (!outcome) return "pending";
  return outcome === "home_run" ? "homer" : HITS.includes(outcome) ? "hit" : "out";
}

function mark(ball, props) {
  const [feet, bearing] = [distanceFt(ball), (ball.spray_angle_deg * Math.PI) / 180];
  return h(
    `circle.ball.${kindOf(ball)}`,
    {
      ...props,
      cx: feet * Math.sin(bearing),
      cy: -feet * Math.cos(bearing),
      r: 4.5 + 7 * Math.sqrt(ball.xwoba),
    },
    h("title", `${ball.batter}: ${words(ball.outcome ?? "pending")}, xwOBA ${average(ball.xwoba)}`),
  );
}
