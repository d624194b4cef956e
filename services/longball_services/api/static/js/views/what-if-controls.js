// The what-if's controls. Each change is kept in the address, under the route's own name for it.

import { amend } from "../address.js";
import { resource } from "../api.js";
import { h } from "../dom.js";
import { words } from "../format.js";
import { redraw } from "../redraw.js";
import { field, panel, select } from "./parts.js";

const NAMES = [
  ...["temperature_f", "wind_mph", "wind_direction", "roof"],
  ...["park", "away_starter", "home_starter", "slot"],
];
const DIRECTIONS = [
  ...["out_to_left", "out_to_center", "out_to_right"],
  ...["in_from_left", "in_from_center", "in_from_right", "left_to_right", "right_to_left"],
];
const USUAL_TEMPERATURE_F = 72;
const USUAL_WIND_MPH = 10;

export const NO_CHANGES = Object.fromEntries(NAMES.map((name) => [name, null]));

// Browsers limit how often the address may change, so it only gets where a drag ends.
let dragged = {};

export function changesIn(query) {
  return { ...Object.fromEntries(NAMES.map((name) => [name, query.get(name)])), ...dragged };
}

/** `game` is as it stands, and `venue` is the park that it would be in. */
export function controls(game, venue, hitter, changes) {
  const { parks = [], starters = [] } = resource("what-if/choices", { date: game.date }).data ?? {};
  const choice = (label, name, asItIs, options, also = {}) =>
    select(label, changes[name] ?? "", [["", asItIs], ...options], (value) =>
      amend({ [name]: value, ...(value ? also : {}) }),
    );
  const { temperature_f, wind_mph, wind_direction } = game.weather;
  // A wind needs both a speed and a direction, so setting one supplies the other if it is lacking.
  const aimed = changes.wind_direction || DIRECTIONS.includes(wind_direction);
  const direction = aimed ? {} : { wind_direction: "out_to_center" };
  const speed = changes.wind_mph || wind_mph ? {} : { wind_mph: String(USUAL_WIND_MPH) };
  const pitchers = starters.map((each) => [String(each.player_id), `${each.name} · ${each.team}`]);
  const pitching = ["away", "home"].filter((side) => side !== hitter?.side);
  const slots = Array.from({ length: 9 }, (_, index) => [`${index + 1}`, `${index + 1}`]);
  return panel(
    "Changes",
    h(
      "div.dials",
      slider("Temperature", "temperature_f", changes, temperature_f, {
        min: 35,
        max: 110,
        usual: USUAL_TEMPERATURE_F,
        unit: "°F",
      }),
      slider("Wind speed", "wind_mph", changes, wind_mph, {
        min: 0,
        max: 30,
        usual: 0,
        unit: " mph",
        also: direction,
      }),
      choice(
        "Wind direction",
        "wind_direction",
        asNow(wind_direction && words(wind_direction)),
        DIRECTIONS.map((each) => [each, words(each)]),
        speed,
      ),
      choice(
        "Park",
        "park",
        asNow(game.venue.name),
        parks.map((each) => [String(each.venue_id), each.name]),
      ),
      (venue.roof_type === "retractable" || changes.roof) &&
        choice("Roof", "roof", asNow(game.roof && words(game.roof)), [
          ["open", "Open"],
          ["closed", "Closed"],
        ]),
      pitching.map((side) =>
        choice(
          `${game[side].abbreviation} starter`,
          `${side}_starter`,
          asNow(game[side].starter.name),
          pitchers,
        ),
      ),
      hitter && choice("Batting order", "slot", asNow(hitter.slot), slots),
    ),
    h(
      "button",
      {
        "aria-disabled": !Object.values(changes).some(Boolean) && "true",
        onclick: () => amend(NO_CHANGES),
      },
      "Undo all changes",
    ),
  );
}

const asNow = (value) => `${value || "Not known"} (now)`;

function slider(label, name, changes, now, { min, max, usual, unit, also = {} }) {
  const value = changes[name] ?? String(Math.round(now ?? usual));
  const known = changes[name] != null || now != null;
  const was = now == null ? "not known" : `${Math.round(now)}${unit}`;
  const oninput = ({ target }) => {
    dragged = { ...dragged, [name]: target.value, ...also };
    redraw();
  };
  const letGo = () => {
    amend(dragged);
    dragged = {};
  };
  const input = h("input", {
    type: "range",
    min,
    max,
    value,
    "aria-label": label,
    "aria-valuetext": known ? `${value}${unit}` : was,
    oninput,
    onchange: letGo,
    onpointerup: letGo, // a drag that ends where it began is no change to the browser
  });
  const reading = h(
    "span.reading",
    h("b", known ? `${value}${unit}` : "Not known"),
    changes[name] != null && h("small", `now ${was}`),
  );
  return field(label, h("span.slider", input, reading));
}
