// The address holds all of a view's state, as in #/board?team=CHC&sort=name. It is kept in the
// fragment, so that the dashboard also works under a proxy's path.

import { redraw } from "./redraw.js";

export function here() {
  const [, path, query] = location.hash.match(/^#?\/?([^?]*)\??(.*)$/);
  return { path: path.split("/").filter(Boolean), query: new URLSearchParams(query) };
}

/** "?a=1&b=2&b=3" from {a: 1, b: [2, 3]}, without the empty values. */
export function queryText(values) {
  const pairs = Object.entries(values).flatMap(([name, value]) =>
    [value]
      .flat()
      .filter(Boolean)
      .map((each) => [name, each]),
  );
  return pairs.length ? `?${new URLSearchParams(pairs)}` : "";
}

/** A link to another view, which stays on the date being looked at. */
export function link(path, values = {}) {
  return `#/${path}${queryText({ date: here().query.get("date"), ...values })}`;
}

/** Changes part of the query, without adding to the browser's history. */
export function amend(values) {
  const { path, query } = here();
  const kept = Object.fromEntries([...query.keys()].map((name) => [name, query.getAll(name)]));
  history.replaceState(null, "", `#/${path.join("/")}${queryText({ ...kept, ...values })}`);
  redraw();
}
