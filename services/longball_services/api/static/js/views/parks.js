// Each park's factors, what the weather does there, and its wall.

import { amend, link } from "../address.js";
import { resource } from "../api.js";
import { parkField } from "../charts/park.js";
import { h } from "../dom.js";
import { count, day, fixed, points, times, words } from "../format.js";
import { notes, seasonPicker } from "./almanac.js";
import { figures, panel, pending } from "./parts.js";
import { headColumn, numberColumn, table, textColumn } from "./table.js";

const WALLS = {
  measured: "",
  signs: " It is drawn through the park's posted distances.",
  typical: " No wall is on file for this park, so a typical one stands in.",
};
const gain = (share) => `${points(share, 0)}%`;
const feet = (value) => `${points(value / 100)} ft`;

function columns(season) {
  const name = (park) => [
    h("a", { href: link(`parks/${park.venue_id}`, { season }) }, park.name),
    " ",
    h("small", park.team),
  ];
  const medium = { class: "medium" };
  return [
    headColumn("Park", name, { class: "wraps" }),
    numberColumn("Factor", (park) => h("b", fixed(park.factor))),
    numberColumn("LHB", (park) => fixed(park.factor_left), { title: "Left-handed batters" }),
    numberColumn("RHB", (park) => fixed(park.factor_right), { title: "Right-handed batters" }),
    numberColumn("10°F warmer", (park) => gain(park.per_10_f_warmer), medium),
    numberColumn("10 mph out", (park) => gain(park.per_10_mph_out)),
    numberColumn("Carry", (park) => feet(park.carry_ft), medium),
    numberColumn("Left", (park) => park.left_ft, medium),
    numberColumn("Center", (park) => park.center_ft, medium),
    numberColumn("Right", (park) => park.right_ft, medium),
    textColumn("Roof", (park) => words(park.roof_type), { class: "wide" }),
  ];
}

export function parksView(query, venueId) {
  const season = query.get("season");
  const found = resource("parks", { season });
  const { data } = found;
  if (!data) return { title: "Parks", body: [h("h1", "Parks"), pending(found)] };
  const chosen = data.parks.find((park) => String(park.venue_id) === venueId);
  const title = chosen?.name ?? "Parks";
  const body = [
    h(
      "div.heading",
      h("div", h("h1", title), h("p.muted", `Rated through ${day(data.ratings_through)}.`)),
      seasonPicker(data.season, data.seasons, (year) => amend({ season: year })),
    ),
    venueId && !chosen && h("p.notice", `That park was no team's home in ${data.season}.`),
    chosen && onePark(chosen, data),
    panel(
      `The parks of ${data.season}`,
      table("Parks", columns(season), data.parks, (park) => ({
        key: park.venue_id,
        class: park === chosen && "total",
      })),
      h(
        "p.muted",
        "A factor multiplies an average hitter's home runs, in the park's usual weather. What " +
          "warmth and wind add allows for how often a roof is closed. Carry is what the park's " +
          "air adds to a 350-foot fly ball, over the mean park. Walls are in feet.",
      ),
    ),
    notes(data.notes),
  ];
  return { title, body };
}

function onePark(park, { walls, parks }) {
  const wall = walls.find((each) => each.venue_id === park.venue_id);
  const sides = `Left-handed ${times(park.factor_left)}, right-handed ${times(park.factor_right)}`;
  const elevation = park.elevation_ft != null && `At ${count(park.elevation_ft)} ft above sea level`;
  return [
    figures([
      [`Home runs, No. ${parks.indexOf(park) + 1} of ${parks.length}`, times(park.factor), sides],
      ["10°F warmer", gain(park.per_10_f_warmer), `${words(park.roof_type)} park`],
      ["10 mph blowing out", gain(park.per_10_mph_out), "Against a calm day"],
      ["Carry", feet(park.carry_ft), elevation],
    ]),
    panel(
      "The wall",
      parkField(`The wall of ${park.name}`, wall),
      h(
        "p.muted",
        `The line is thicker where the wall is higher, up to ${park.highest_wall_ft} ft.`,
        WALLS[park.wall_source],
        ` By its wall and air alone, the park would be ${times(park.flight_left)} for ` +
          `left-handed batters and ${times(park.flight_right)} for right-handed ones.`,
      ),
    ),
  ];
}
