// What the plots of probabilities share. Positions are percentages of the plot, so that text and
// marks keep their size at any width.

import { h } from "../dom.js";
import { percent } from "../format.js";

const STEPS = [0.01, 0.02, 0.05, 0.1, 0.2];

/** An axis from zero to a round figure at or above `highest`. */
export function axis(highest) {
  const step = STEPS.find((each) => highest / each <= 5);
  const steps = Math.max(1, Math.ceil(highest / step));
  const share = (value) => Math.min(1, value / (steps * step));
  return {
    ticks: Array.from({ length: steps + 1 }, (_, index) => index * step),
    x: (value) => `${100 * share(value)}%`,
    y: (value) => `${100 * (1 - share(value))}%`,
  };
}

export function gridLines({ ticks, y }) {
  return ticks.map((tick) => [
    h("line.grid", { x1: 0, x2: "100%", y1: y(tick), y2: y(tick) }),
    h("text.left", { x: -8, y: y(tick) }, percent(tick, 0)),
  ]);
}

export function plot(kind, label, ...marks) {
  return h(`div.plot.${kind}`, h("svg", { role: "img", "aria-label": label }, marks));
}

export function legend(items) {
  return h(
    "ul.legend",
    items.map(([kind, label]) => h("li", { class: kind }, label)),
  );
}

export const MODEL_LEGEND = legend([
  ["fitted", "Fitted"],
  ["formula", "Formula"],
]);
