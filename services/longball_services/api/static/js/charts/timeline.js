// Figures over time, as lines.

import { h } from "../dom.js";
import { day } from "../format.js";
import { legend, plot } from "./plot.js";

const STEPS = [0.025, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20];
const FEW_POINTS = 8;

/**
 * `rows` have a `date`, and `series` are [field, label] pairs, two at most. `level` is a
 * [value, label] to compare with. `write` gives the text of a tick.
 */
export function timeline(label, rows, series, { write, level }) {
  const values = series.flatMap(([name]) => rows.map((row) => row[name]));
  const { ticks, y } = scale(level ? [...values, level[0]] : values);
  const [first, last] = [rows[0].date, rows.at(-1).date];
  const since = (date) => new Date(date) - new Date(first);
  const x = (row) => `${(100 * since(row.date)) / (since(last) || 1)}%`;
  const kinds = ["fitted", "homer"];
  const line = ([name], place) =>
    h(
      `g.series.${kinds[place]}`,
      rows.map((row, step) => {
        const before = rows[step - 1] ?? row;
        return [
          h("line", { x1: x(before), y1: y(before[name]), x2: x(row), y2: y(row[name]) }),
          rows.length <= FEW_POINTS && h("circle", { cx: x(row), cy: y(row[name]), r: 2.5 }),
        ];
      }),
    );
  const ends = series.map(([name, text]) => `${text} ends at ${write(rows.at(-1)[name])}.`);
  return [
    plot(
      "timeline",
      [`${label}.`, ...ends].join(" "),
      ticks.map((tick) => [
        h("line.grid", { x1: 0, x2: "100%", y1: y(tick), y2: y(tick) }),
        h("text.left", { x: -8, y: y(tick) }, write(tick)),
      ]),
      level && h("line.ideal", { x1: 0, x2: "100%", y1: y(level[0]), y2: y(level[0]) }),
      series.map(line).reverse(),
      h("text", { x: 0, y: "100%", dy: 18 }, day(first)),
      h("text", { x: "100%", y: "100%", dy: 18, "text-anchor": "end" }, day(last)),
    ),
    legend([
      ...series.map(([, text], place) => [kinds[place], text]),
      ...(level ? [["level", level[1]]] : []),
    ]),
  ];
}

function scale(values) {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const step = STEPS.find((each) => (most - least) / each <= 4) ?? STEPS.at(-1);
  const bottom = Math.floor(least / step);
  const steps = Math.max(1, Math.ceil(most / step) - bottom);
  return {
    ticks: Array.from({ length: steps + 1 }, (_, index) => (bottom + index) * step),
    y: (value) => `${100 * (1 - (value / step - bottom) / steps)}%`,
  };
}
