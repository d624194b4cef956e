// A player's batted balls over any park's wall, and the parks that suit him.

import { amend } from "../address.js";
import { resource } from "../api.js";
import { parkField, spot } from "../charts/park.js";
import { legend } from "../charts/plot.js";
import { distanceFt } from "../charts/spray.js";
import { h } from "../dom.js";
import { count, day, fixed, times, words } from "../format.js";
import { panel, pending, select } from "./parts.js";
import { headColumn, numberColumn, table } from "./table.js";

export function parkPanels({ balls, parks }, season, venueId) {
  if (!parks.length) return null;
  const hitIn = (park) => balls.filter((ball) => ball.venue_id === park.venue_id).length;
  const chosen =
    parks.find((park) => String(park.venue_id) === venueId) ??
    parks.toSorted((a, b) => hitIn(b) - hitIn(a))[0];
  return [balls.length > 0 && overWall(balls, parks, chosen, season), suited(parks, chosen)];
}

function overWall(balls, parks, chosen, season) {
  const found = resource("parks", { season });
  const wall = found.data?.walls.find((each) => each.venue_id === chosen.venue_id);
  const options = parks.map((park) => [String(park.venue_id), park.name]);
  options.sort((a, b) => a[1].localeCompare(b[1]));
  const summary = `${chosen.home_runs} of ${count(balls.length)} balls would leave ${chosen.name}`;
  return panel(
    `Batted balls in ${season}`,
    select("Over the wall of", String(chosen.venue_id), options, (park) => amend({ park })),
    wall ? parkField(summary, wall, marks(balls, chosen)) : pending(found),
    legend([
      ["homer", "Leaves it"],
      ["hit", "A home run, but not here"],
      ["out", "Stays in"],
    ]),
    h(
      "p.muted",
      `${summary}. Each is drawn as it flew, but judged in this park's air and against the ` +
        "height of its wall. Ground balls are drawn in the infield.",
    ),
  );
}

function marks(balls, park) {
  const mark = (ball) => {
    const leaves = ball.park_names.split("; ").includes(park.name);
    const kind = leaves ? "homer" : ball.outcome === "home_run" ? "hit" : "out";
    const [cx, cy] = spot(distanceFt(ball), ball.spray_angle_deg);
    const launch = `${fixed(ball.launch_speed_mph, 0)} mph at ${fixed(ball.launch_angle_deg, 0)}°`;
    const story = `${words(ball.outcome)}, ${launch}. It leaves ${ball.home_run_parks} parks.`;
    const r = kind === "out" ? 3 : 6;
    return h(`circle.ball.${kind}`, { cx, cy, r }, h("title", `${day(ball.date)}: ${story}`));
  };
  return balls.toSorted((a, b) => a.home_run_parks - b.home_run_parks).map(mark);
}

function suited(parks, chosen) {
  const tracked = chosen.home_runs != null;
  const columns = [
    headColumn("Park", (park) => park.name, { class: "wraps" }),
    tracked && numberColumn("Would leave", (park) => park.home_runs),
    numberColumn("Factor", (park) => times(park.factor)),
  ];
  const rowProps = (park) => ({ key: park.venue_id, class: tracked && park === chosen && "total" });
  return panel(
    "The parks that suit him",
    h(tracked ? "div.tall" : "div.short", table("Parks", columns.filter(Boolean), parks, rowProps)),
    h(
      "p.muted",
      tracked && "The count puts all of his season's balls in one park. ",
      "The factor is what the board multiplies his home runs by there.",
    ),
  );
}
