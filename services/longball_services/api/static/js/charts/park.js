// A park's wall with its distances, and any balls over it.

import { h } from "../dom.js";
import { field } from "./field.js";

const SIGNS_DEG = [-45, -22, 0, 22, 45];
const FOUL_LINE_DEG = 45;

export function spot(feet, degrees) {
  const bearing = (degrees * Math.PI) / 180;
  return [feet * Math.sin(bearing), -feet * Math.cos(bearing)].map((each) => each.toFixed(1));
}

/** `wall` has `distance_ft` and `height_ft` at each degree from line to line. */
export function parkField(label, wall, marks = []) {
  const at = (step, beyond = 0) => spot(wall.distance_ft[step] + beyond, step - FOUL_LINE_DEG);
  const stretches = wall.height_ft.slice(1).map((height, step) => {
    const high = Math.min(height, wall.height_ft[step]);
    return h("path.fence", { d: `M${at(step)}L${at(step + 1)}`, "stroke-width": 1 + high / 4 });
  });
  const signs = SIGNS_DEG.map((degrees) => {
    const step = degrees + FOUL_LINE_DEG;
    // A foul pole's sign goes in foul ground, clear of the wall as it curves away.
    const isPole = Math.abs(degrees) === FOUL_LINE_DEG;
    const [x, y] = isPole ? spot(wall.distance_ft[step], 1.13 * degrees) : at(step, 26);
    return h("text.sign", { x, y }, wall.distance_ft[step]);
  });
  return h(
    "svg.spray.park",
    { viewBox: "-330 -490 660 520", role: "img", "aria-label": label },
    field(wall.distance_ft),
    stretches,
    marks,
    signs,
  );
}
