// A hitter's chance from one revision to the next.

import { h } from "../dom.js";
import { MODEL_LEGEND, axis, gridLines, plot } from "./plot.js";

export function stepChart(revisions) {
  const series = {
    formula: revisions.map((row) => row.formula_probability),
    fitted: revisions.map((row) => row.probability),
  };
  const scale = axis(Math.max(...series.fitted, ...series.formula));
  const x = (index) => `${(100 * index) / revisions.length}%`;
  const steps = (values) =>
    values.map((value, index) => {
      const [before, y] = [scale.y(values[index - 1] ?? value), scale.y(value)];
      return [
        h("line", { x1: x(index), x2: x(index), y1: before, y2: y }),
        h("line", { x1: x(index), x2: x(index + 1), y1: y, y2: y }),
        h("circle", { cx: x(index), cy: y, r: 3 }),
      ];
    });
  return [
    plot(
      "steps",
      "His chance at each revision, oldest first. The table below has the figures.",
      gridLines(scale),
      Object.entries(series).map(([model, values]) =>
        h("g.series", { class: model }, steps(values)),
      ),
    ),
    MODEL_LEGEND,
  ];
}
