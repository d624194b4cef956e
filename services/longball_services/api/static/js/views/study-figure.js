// One of a study's figures, which is laid out afresh for a phone and can be saved.

import { h } from "../dom.js";
import { redraw } from "../redraw.js";
import { download } from "./parts.js";

const PIXELS_PER_INCH = 96;
const USUAL_WIDTH_IN = 8;
const PHONE = "(max-width: 700px)";
const RETRY_MS = { first: 1000, longest: 30_000 };

const failures = new Map(); // by address: {count, waiting}

/** `url(format, values)` is the figure's address. */
export function plate({ title, size_in: [width, height] }, url) {
  const src = url("svg");
  const failure = failures.get(src);
  const image = h(
    "picture",
    h("source", { media: PHONE, srcset: url("svg", { narrow: true }) }),
    h("img", {
      loading: "lazy",
      onerror: () => retryLater(src),
      onload: () => failures.delete(src),
      src,
      alt: title,
      width: width * PIXELS_PER_INCH,
      height: height * PIXELS_PER_INCH,
    }),
  );
  return h(
    "figure.panel",
    { key: src, class: width > USUAL_WIDTH_IN && "broad" },
    failure?.waiting
      ? h("p.empty", { role: "status" }, `“${title}” could not be drawn. Trying again shortly.`)
      : image,
    h("figcaption", download(url("png"), "Download PNG"), download(src, "Download SVG")),
  );
}

/** The image is taken off the page meanwhile, so that putting it back asks for it again. */
function retryLater(src) {
  const failure = { count: (failures.get(src)?.count ?? 0) + 1, waiting: true };
  failures.set(src, failure);
  const retry = () => {
    failure.waiting = false;
    redraw();
  };
  setTimeout(retry, Math.min(RETRY_MS.first * 2 ** (failure.count - 1), RETRY_MS.longest));
  redraw();
}
