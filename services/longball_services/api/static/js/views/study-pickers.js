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
const search = { typed: "", sought: "", active: 0, timer: null, entered: false };

const draftSeasons = () => [draft.first, draft.last].filter(Boolean).sort().join(draft.joint);

/** Whatever runs the study again also takes the seasons that the picker shows. */
const run = (values) => amend({ seasons: draftSeasons(), ...values });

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
  const unasked = draftSeasons() !== (seasons ?? "");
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
      h("button.primary", { onclick: () => run() }, "Run"),
    ),
    h(
      "small",
      { role: "status" },
      unasked ? h("b", "Press Run to study these seasons.") : `By default: ${byDefault}.`,
    ),
  );
}

export function playerPicker(chosen, byDefault, maxPlayers) {
  const isFull = chosen.length >= maxPlayers;
  // Offers for what was typed before a pause are not offers for what is typed now.
  const isCurrent = search.sought === search.typed.trim();
  const found = search.typed.trim() && (isCurrent ? resource("players", { q: search.sought }) : {});
  const offered = (!isFull && found.data?.players) || [];
  const add = (player) => {
    type("");
    run({ player: [...new Set([...chosen, player.id])] });
  };
  if (search.entered && (found.data || found.error)) {
    search.entered = false;
    if (offered.length) queueMicrotask(() => add(offered[0]));
  }
  const onkeydown = (event) => {
    const step = { ArrowDown: 1, ArrowUp: offered.length - 1 }[event.key];
    if (event.key === "Escape") type("");
    else if (event.key === "Enter" && found && !found.data) search.entered = true;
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
        found && !isFull && suggestions(found, offered, add),
      ),
      chips(chosen),
    ),
    h(
      "small",
      { role: "status" },
      isFull
        ? h("b", `A study takes at most ${maxPlayers} players. Remove one to add another.`)
        : `By default: ${byDefault}.`,
    ),
  );
}

function type(text) {
  clearTimeout(search.timer);
  const seek = () => {
    Object.assign(search, { sought: text.trim(), active: 0 });
    redraw();
  };
  Object.assign(search, { typed: text, entered: false });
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

function chips(chosen) {
  const players = chosen.map((id) => {
    const known = resource("players", { q: id }).data?.players.find((each) => each.id === id);
    return known ?? { id, name: id };
  });
  return players.map(({ id, name, birth_date }) => {
    const isShared = players.some((other) => other.id !== id && other.name === name);
    const which = birth_date ? `born ${birth_date.slice(0, 4)}` : `id ${id}`;
    const label = isShared ? `${name} (${which})` : name;
    const remove = () => {
      run({ player: chosen.filter((each) => each !== id) });
      document.querySelector("[role=combobox]").focus();
    };
    return h(
      "button.chip",
      { key: id, "aria-label": `Remove ${label}`, onclick: remove },
      `${label} ×`,
    );
  });
}
