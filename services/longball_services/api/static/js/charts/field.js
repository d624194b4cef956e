// A ball field in feet, with home plate at the origin and center field straight up.

import { h } from "../dom.js";
import { isIndoors, wind } from "../format.js";

const OUTFIELD = "M0 0L-233-233C-190-345-90-400 0-400S190-345 233-233Z";
const INFIELD = "M0 0L-91-91A96 96 0 0 1 91-91Z";
const DIAMOND = "M0 0L-64-64L0-127L64-64Z";
const STRONG_MPH = 20;

/** `wallFt` is the wall's distance at even steps from line to line. Without it, a typical one. */
export function field(wallFt) {
  const corners = wallFt?.map((feet, step) => {
    const bearing = (step / (wallFt.length - 1) - 0.5) * (Math.PI / 2);
    return `L${(feet * Math.sin(bearing)).toFixed(1)} ${(-feet * Math.cos(bearing)).toFixed(1)}`;
  });
  return [
    h("path.grass", { d: corners ? `M0 0${corners.join("")}Z` : OUTFIELD }),
    h("path.dirt", { d: INFIELD }),
    h("path.diamond", { d: DIAMOND }),
  ];
}

/** The arrow points where the wind blows, and grows with it. Indoors there is none. */
export function windField(game) {
  const { wind_mph, wind_toward_deg, wind_out_mph } = game.weather;
  const indoors = isIndoors(game);
  const reach = 80 + 70 * Math.min(1, wind_mph / STRONG_MPH);
  const leaning = Math.abs(wind_out_mph) < 3 ? null : wind_out_mph > 0 ? "up" : "down";
  return h(
    "svg.wind",
    {
      viewBox: "-245 -412 490 424",
      class: indoors && "indoors",
      role: "img",
      "aria-label": indoors ? "No wind indoors" : `The field: ${wind(game.weather)}`,
    },
    field(),
    !indoors &&
      wind_mph >= 0.5 &&
      wind_toward_deg != null &&
      h("path.arrow", {
        class: leaning,
        d: `M0 ${reach}V${-reach}m-52 58l52-58l52 58`,
        transform: `translate(0 -225) rotate(${wind_toward_deg})`,
      }),
  );
}
