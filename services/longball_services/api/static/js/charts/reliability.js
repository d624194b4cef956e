// What was forecast against what happened, for groups of similar forecasts.

import { h } from "../dom.js";
import { count, percent, words } from "../format.js";
import { axis, gridLines, legend, plot } from "./plot.js";

const Z_95 = 1.96;
const STYLED = ["fitted", "formula"];

export function reliabilityPlot(models, happened) {
  const groups = Object.values(models).flatMap((model) => model.calibration);
  const scale = axis(Math.max(...groups.flatMap((group) => [group.predicted, group.observed])));
  const { x, y } = scale;
  const names = Object.keys(models);
  const kind = (name) => (STYLED.includes(name) ? name : `model-${names.indexOf(name) % 3}`);
  const mark = (group) => {
    const [low, high] = wilsonInterval(group);
    return [
      h("line.interval", {
        x1: x(group.predicted),
        x2: x(group.predicted),
        y1: y(low),
        y2: y(high),
      }),
      h(
        "circle",
        { cx: x(group.predicted), cy: y(group.observed), r: 4.5 },
        h(
          "title",
          `${count(group.count)} forecasts of about ${percent(group.predicted)}: ${percent(group.observed)} ${happened.toLowerCase()}`,
        ),
      ),
    ];
  };
  return [
    plot(
      "reliability",
      `Reliability plot: the share who ${happened.toLowerCase()} against the forecast`,
      gridLines(scale),
      scale.ticks.map((tick) =>
        h("text.under", { x: x(tick), y: "100%", dy: 18 }, percent(tick, 0)),
      ),
      h("text.under", { x: "50%", y: "100%", dy: 36 }, "Forecast"),
      h("text", { x: -36, y: -14 }, happened),
      h("line.ideal", { x1: 0, y1: "100%", x2: "100%", y2: 0 }),
      names
        .toReversed() // so that the headline model is on top
        .map((name) => h("g.series", { class: kind(name) }, models[name].calibration.map(mark))),
    ),
    legend(names.map((name) => [kind(name), words(name)])),
  ];
}

function wilsonInterval({ observed, count: trials }) {
  const pull = Z_95 ** 2 / trials;
  const spread = Math.sqrt(pull * observed * (1 - observed) + pull ** 2 / 4);
  return [-spread, spread].map((side) => (observed + pull / 2 + side) / (1 + pull));
}
