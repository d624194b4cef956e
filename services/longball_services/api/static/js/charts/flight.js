// The end of one ball's flight, seen from the side, against each park's wall.

import { h } from "../dom.js";
import { fixed } from "../format.js";

// Every picture has one scale, in feet, with its wall in the same place.
const [BEFORE_FT, BEYOND_FT, HIGHEST_FT] = [50, 70, 52];

export function flightsInParks({ trials, descent_deg }, ownVenueId) {
  const steepness = Math.tan((descent_deg * Math.PI) / 180);
  return h(
    "ul.flights",
    trials.map((trial) =>
      h(
        "li",
        { key: trial.venue_id, class: trial.leaves ? "homer" : "stays" },
        picture(trial, steepness),
        h("b", trial.name, trial.venue_id === ownVenueId && [" ", h("span.tag", "Here")]),
        h("small", verdict(trial)),
        h("small", `Wall at ${fixed(trial.wall_ft, 0)} ft, ${fixed(trial.wall_height_ft, 0)} high`),
      ),
    ),
  );
}

function verdict({ leaves, flown_ft, needed_ft }) {
  const spare = flown_ft - needed_ft;
  // In its own park the result outranks the measurements, and a foul ball leaves none.
  if (leaves !== spare > 0) return leaves ? "Home run" : "Stays in";
  const feet = Math.max(1, Math.round(Math.abs(spare)));
  return leaves ? `Home run, by ${feet} ft` : `Stays in, by ${feet} ft`;
}

function picture({ wall_ft, wall_height_ft, flown_ft, leaves }, steepness) {
  const lands = flown_ft - wall_ft;
  const heightAt = (feet) => (lands - feet) * steepness;
  const ends = leaves ? lands : Math.min(lands, 0);
  const starts = lands - (2 * HIGHEST_FT) / steepness;
  return h(
    "svg",
    {
      viewBox: `${-BEFORE_FT} ${-HIGHEST_FT} ${BEFORE_FT + BEYOND_FT} ${HIGHEST_FT + 2}`,
      "aria-hidden": "true",
    },
    h("path.ground", { d: `M${-BEFORE_FT} 0H${BEYOND_FT}` }),
    h("path.wall", { d: `M0 0V${-wall_height_ft}` }),
    h("path.path", { d: `M${starts} ${-heightAt(starts)}L${ends} ${-heightAt(ends)}` }),
    h("circle", { cx: ends, cy: -heightAt(ends), r: 2 }),
  );
}
