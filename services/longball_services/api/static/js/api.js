// Views ask for what they need each time that they are drawn, and are drawn again when it arrives.

import { queryText } from "./address.js";
import { redraw } from "./redraw.js";

const KEPT = 40;
const LONGEST_QUOTE = 40;
const resources = new Map();

export function apiUrl(path, values = {}) {
  return `api/v1/${path}${queryText(values)}`;
}

/** `{data, error, loading}`. While it loads again, or if that fails, it keeps its old data. */
export function resource(path, values) {
  const url = apiUrl(path, values);
  const found = resources.get(url) ?? { outdated: true };
  resources.delete(url);
  resources.set(url, found);
  if (resources.size > KEPT) resources.delete(resources.keys().next().value);
  if (found.outdated && !found.loading) load(url, found);
  return found;
}

/** Whatever is under `path` loads again when a view next asks for it. */
export function outdate(path) {
  for (const [url, found] of resources) {
    if (url.startsWith(apiUrl(path))) found.outdated = true;
  }
  redraw();
}

export function retryFailures() {
  for (const found of resources.values()) {
    if (found.error && found.mayPass) found.outdated = true;
  }
  redraw();
}

async function load(url, found) {
  Object.assign(found, { outdated: false, loading: true });
  try {
    const response = await fetch(url);
    const body = await response.json();
    if (response.ok) Object.assign(found, { data: body, error: null });
    else Object.assign(found, failure(response.status, body.detail));
    if (response.status === 404) found.data = null;
  } catch {
    Object.assign(found, failure(503, "Longball is not answering."));
  }
  found.loading = false;
  redraw();
}

function failure(status, detail) {
  const isUnreadable = Array.isArray(detail);
  return {
    error: isUnreadable ? unreadable(detail[0]) : detail,
    mayPass: status === 503,
    isBadAddress: isUnreadable || status === 404,
  };
}

/** What is asked of the api comes from the page's address, so its complaints are about that. */
function unreadable({ type, loc, input, msg }) {
  const name = loc.at(-1);
  if (type === "too_long") return `This address has too many values for its ${name}.`;
  if (type === "string_too_long") return `The ${name} in this address is too long.`;
  if (/date/.test(type + msg)) return misplaced(input, "a date, like 2025-07-04,");
  if (/parsing/.test(type)) return misplaced(input, "a number");
  return misplaced(input, `a possible ${String(name).replaceAll("_", " ")}`);
}

export function misplaced(text, expected) {
  const quoted = String(text).length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text;
  return `This address has “${quoted}” where ${expected} should be.`;
}
