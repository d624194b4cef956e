// For a control that asks faster than answers come: one request at a time, and always the newest.

import { resource } from "./api.js";

/** Like `resource` for one path, but keeps showing the last answer until the next has come. */
export function latestOf(path) {
  let asked;
  let data;
  return (values) => {
    const earlier = asked && resource(path, asked);
    data = earlier?.data ?? data;
    if (!earlier?.loading) asked = values;
    const found = resource(path, asked);
    data = found.data ?? data;
    return { ...found, data };
  };
}
