// Views ask for what they need each time that they are drawn, and are drawn again when it arrives.

import { queryText } from "./address.js";
import { redraw } from "./redraw.js";

const KEPT = 40;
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
    else Object.assign(found, { error: reason(body), mayPass: response.status === 503 });
    if (response.status === 404) found.data = null;
  } catch {
    Object.assign(found, { error: "Longball is not answering.", mayPass: true });
  }
  found.loading = false;
  redraw();
}

function reason({ detail }) {
  return Array.isArray(detail) ? `${detail[0].loc.at(-1)}: ${detail[0].msg}` : detail;
}
