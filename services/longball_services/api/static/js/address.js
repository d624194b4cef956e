// The address holds all of a view's state, as in #/board?team=CHC&sort=name. It is kept in the
// fragment, so that the dashboard also works under a proxy's path.

import { redraw } from "./redraw.js";

export function here() {
  const [, path, query] = location.hash.match(/^#?\/?([^?]*)\??(.*)$/);
  return { path: path.split("/").filter(Boolean), query: new URLSearchParams(query) };
}

export const isDate = (text) =>
  /^[1-9]/.test(text) && new Date(text).toJSON()?.slice(0, 10) === text;

/** The date that the address holds the page on, or null. */
export function chosenDate() {
  const date = here().query.get("date");
  return isDate(date) ? date : null;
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
  return `#/${path}${queryText({ date: chosenDate(), ...values })}`;
}

/** Changes part of the query, as one step that Back undoes. */
export function amend(values) {
  const address = amended(values);
  if (address !== amended({})) history.pushState(null, "", address);
  redraw();
}

/** For a field that changes with every key: all that is typed in it in a row is one step. */
export function amendByTyping(name, text) {
  const step = history.state?.typing === name ? "replaceState" : "pushState";
  history[step]({ typing: name }, "", amended({ [name]: text }));
  redraw();
}

/** For a change that the reader did not make, which Back must not return to. */
export function correct(values) {
  history.replaceState(null, "", amended(values));
  redraw();
}

function amended(values) {
  const { path, query } = here();
  const kept = Object.fromEntries([...query.keys()].map((name) => [name, query.getAll(name)]));
  return `#/${path.join("/")}${queryText({ ...kept, ...values })}`;
}
