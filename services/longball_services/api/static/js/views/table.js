// Tables from a list of columns: {label, cell(row), class, title}, and `name` if it can be sorted.

import { h } from "../dom.js";

export function tableRow(columns, row, props = {}) {
  return h(
    "tr",
    props,
    columns.map((column) =>
      column.heads
        ? h("th", { scope: "row", class: column.class }, column.cell(row))
        : h("td", { class: column.class }, column.cell(row)),
    ),
  );
}

/** `sort` is {name, descending, choose(column)}. */
export function tableHead(columns, sort) {
  return h(
    "thead",
    h(
      "tr",
      columns.map((column) => {
        const direction = sort?.descending ? "descending" : "ascending";
        const sortable = sort && column.name;
        return h(
          "th",
          {
            key: column.name, // or a heading would lose the focus when sorting changes its class
            scope: "col",
            class: column.class,
            title: column.title,
            "aria-sort": sortable && sort.name === column.name && direction,
          },
          sortable
            ? h("button", { onclick: () => sort.choose(column) }, column.label)
            : column.label,
        );
      }),
    ),
  );
}

/** One that scrolls sideways, by keyboard too, where it does not fit. */
export function table(label, columns, rows, rowProps = () => ({})) {
  return h(
    "div.scrolls",
    { key: label, tabindex: 0, role: "group", "aria-label": label },
    h(
      "table",
      { "aria-label": label },
      tableHead(columns),
      h(
        "tbody",
        rows.map((row) => tableRow(columns, row, rowProps(row))),
      ),
    ),
  );
}

export const textColumn = (label, cell, more) => ({ label, cell, ...more });
export const headColumn = (label, cell, more) => ({ label, cell, heads: true, ...more });

/** `more.class` may say from what width the column is shown: "medium" or "wide". */
export function numberColumn(label, cell, more = {}) {
  return { label, cell, ...more, class: `number ${more.class ?? ""}`.trim() };
}
