// The list of studies, and one study with its figures and tables.

import { link } from "../address.js";
import { apiUrl, resource } from "../api.js";
import { h, memo } from "../dom.js";
import { fixed, plural, words } from "../format.js";
import { theme } from "../theme.js";
import { download, empty, panel, pending, prose } from "./parts.js";
import { plate } from "./study-figure.js";
import { playerPicker, seasonPicker } from "./study-pickers.js";
import { numberColumn, table, textColumn } from "./table.js";

const ROWS_SHOWN = 200;

export function studiesView(query, name) {
  const catalog = resource("studies");
  const study = catalog.data?.studies.find((each) => each.name === name);
  if (study) return { title: study.title, body: studyPage(study, query, catalog.data.max_players) };
  const body = [
    h(
      "div.heading",
      h(
        "div",
        h("h1", "Studies"),
        h("p.muted", "Questions about home runs, asked of the seasons in your history."),
      ),
    ),
    !catalog.data
      ? pending(catalog)
      : [
          name && empty("There is no such study.", "Choose one of these."),
          h(
            "div.cards",
            catalog.data.studies.map((each) =>
              h(
                "a.panel.study",
                { href: link(`studies/${each.name}`) },
                h("h2", each.title),
                h("p.muted", each.description),
              ),
            ),
          ),
        ],
  ];
  return { title: "Studies", body };
}

function studyPage(study, query, maxPlayers) {
  const asked = { seasons: query.get("seasons"), player: query.getAll("player") };
  const found = resource(`studies/${study.name}`, asked);
  return [
    h(
      "div.heading",
      h("div", h("h1", study.title), h("p.muted", study.description)),
      h("a", { href: link("studies") }, "All studies"),
    ),
    h(
      "div.pickers",
      seasonPicker(asked.seasons, study.default_seasons),
      study.default_players && playerPicker(asked.player, study.default_players, maxPlayers),
    ),
    found.data
      ? result(found.data, theme(), asked)
      : pending(found, "Running the study. The board keeps updating meanwhile."),
  ];
}

function result(data, theme, asked) {
  const url = (part, more) => apiUrl(`studies/${data.study}/${part}`, { ...asked, ...more });
  return [
    data.notes.map((note) => h("p.notice", prose(note))),
    panel(
      "Summary",
      h("p.finding", data.finding),
      h(
        "dl.summary",
        data.headlines.map(({ name, text, unit, meaning }) =>
          h("div", h("dt", name), h("dd", h("b", text), ` ${unit}`), h("dd.muted", meaning)),
        ),
      ),
    ),
    h(
      "div.plates",
      data.figures.map((figure) =>
        plate(figure, (format, more) => url(`figures/${figure.name}.${format}`, { theme, ...more })),
      ),
    ),
    Object.entries(data.tables).map(([name, rows], index) =>
      h(
        "details.panel",
        { key: name, open: index === 0 },
        h("summary", h("h2", words(name)), " ", h("small", plural(rows.length, "row"))),
        rows.length > 0 && h("div.tall", studyTable(rows, words(name))),
        h(
          "p.line",
          h(
            "span.muted",
            rows.length > ROWS_SHOWN &&
              `These are the first ${ROWS_SHOWN} rows. The file has them all.`,
          ),
          download(url(`tables/${name}.csv`)),
        ),
      ),
    ),
  ];
}

const studyTable = memo((rows, label) => {
  const columns = Object.keys(rows[0]).map((name) => {
    const numbers = rows.map((row) => row[name]).filter((value) => typeof value === "number");
    if (!numbers.length) return textColumn(words(name), (row) => shown(row[name]));
    // One precision down a column keeps its decimal points in line.
    const digits = numbers.every(Number.isInteger)
      ? 0
      : decimals(numbers.reduce((most, each) => Math.max(most, Math.abs(each)), 0));
    return numberColumn(words(name), (row) => fixed(row[name], digits));
  });
  return table(label, columns, rows.slice(0, ROWS_SHOWN));
});

/** Enough for three or four significant figures. */
const decimals = (size) =>
  Math.min(6, Math.max(1, (size < 1 ? 2 : 3) - Math.floor(Math.log10(size))));

function shown(value) {
  if (typeof value === "boolean") return value ? "Yes" : "No";
  if (typeof value === "string") return value;
  return fixed(value, Number.isInteger(value) ? 0 : decimals(Math.abs(value)));
}
