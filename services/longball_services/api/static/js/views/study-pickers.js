// Choosing a study's seasons and players.

import { amend, here } from "../address.js";
import { resource } from "../api.js";
import { h } from "../dom.js";
import { redraw } from "../redraw.js";
import { field, select } from "./parts.js";

const FIRST_SEASON = 1871;
const TYPING_PAUSE_MS = 200;
const thisYear = new Date().getFullYear();
const YEARS = Array.from({ length: thisYear - FIRST_SEASON + 1 }, (_, back) =>
  Array(2).fill(String(thisYear - back)),
);

let draft; // seasons chosen but not yet asked for, since a study can take a while
const search = { typed: "", sought: "", active: 0, timer: null };

export function seasonPicker(seasons, byDefault) {
  const of = [here().path, seasons].join();
  if (draft?.of !== of) {
    const [, first, joint, last] = (seasons ?? "").match(/^(\d*)([-,]?)(.*)$/);
    draft = { of, first, joint: joint || "-", last };
  }
  const part = (label, name, options) =>
    select(label, draft[name], options, (value) => {
      draft[name] = value;
      redraw();
    });
  const run = () =>
    amend({ seasons: [draft.first, draft.last].filter(Boolean).sort().join(draft.joint) });
  return h(
    "div",
    { role: "group", "aria-label": "Seasons" },
    h(
      "div.controls",
      part("Season", "first", [["", "Default"], ...YEARS]),
      part("Span", "joint", [
        ["-", "through"],
        [",", "and"],
      ]),
      part("Last season", "last", [["", "None"], ...YEARS]),
      h("button.primary", { onclick: run }, "Run"),
    ),
    h("small", `By default: ${byDefault}.`),
  );
}

export function playerPicker(chosen, byDefault, maxPlayers) {
  const found = search.sought && resource("players", { q: search.sought });
  const offered = found.data?.players ?? [];
  const add = (player) => {
    type("");
    amend({ player: [...new Set([...chosen, player.id])].slice(-maxPlayers) });
  };
  const onkeydown = (event) => {
    const step = { ArrowDown: 1, ArrowUp: offered.length - 1 }[event.key];
    if (event.key === "Escape") type("");
    else if (!offered.length) return;
    else if (event.key === "Enter") add(offered[search.active]);
    else if (step != null) search.active = (search.active + step) % offered.length;
    else return;
    event.preventDefault();
    redraw();
  };
  return h(
    "div.players",
    h(
      "div.controls",
      h(
        "div.combobox",
        field(
          "Add a player",
          h("input", {
            type: "search",
            role: "combobox",
            placeholder: "Name",
            maxlength: 100,
            autocomplete: "off",
            "aria-autocomplete": "list",
            "aria-controls": "players",
            "aria-expanded": String(offered.length > 0),
            "aria-activedescendant": offered.length > 0 && `player-${search.active}`,
            value: search.typed,
            oninput: (event) => type(event.target.value),
            onkeydown,
          }),
        ),
        found && suggestions(found, offered, add),
      ),
      chosen.map((id) => chip(id, chosen)),
    ),
    h("small", `By default: ${byDefault}.`),
  );
}

function type(text) {
  clearTimeout(search.timer);
  const seek = () => {
    Object.assign(search, { sought: text.trim(), active: 0 });
    redraw();
  };
  search.typed = text;
  if (text) search.timer = setTimeout(seek, TYPING_PAUSE_MS);
  else seek();
  redraw();
}

function suggestions(found, offered, add) {
  if (!offered.length) {
    return h(
      "p.suggestions.muted",
      { role: "status" },
      found.error ?? (found.data ? "Nobody has that name." : "Searching…"),
    );
  }
  return h(
    "ul.suggestions",
    { id: "players", role: "listbox", "aria-label": "Players" },
    offered.map((player, index) =>
      h(
        "li",
        {
          id: `player-${index}`,
          role: "option",
          "aria-selected": String(index === search.active),
          onmousedown: (event) => event.preventDefault(), // the field keeps the focus
          onclick: () => add(player),
        },
        player.label,
      ),
    ),
  );
}

function chip(id, chosen) {
  const name =
    resource("players", { q: id }).data?.players.find((player) => player.id === id)?.name ?? id;
  const remove = () => {
    amend({ player: chosen.filter((each) => each !== id) });
    document.querySelector("[role=combobox]").focus();
  };
  return h("button.chip", { key: id, "aria-label": `Remove ${name}`, onclick: remove }, name, " ×");
}
