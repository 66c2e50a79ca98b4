// The small table that says which class each column of another model's scores is for.

import { all, byId, html, setOptions } from "../../shared/ui/dom.js";
import { t } from "../../shared/ui/i18n.js";
import { withEntry } from "./choices.js";

/** @import { Api } from "../../figures/parts/judge.js" */

/** @param {Api["TableInfo"]} table @param {string} name of a column of scores @returns {[string, string][]} */
function optionsOf({ columns, label, features, score_classes }, name) {
  const values = columns.find((column) => column.name === label)?.values ?? [];
  const own = score_classes?.[name];
  const options = new Map([["", t("Choose…")]]);
  for (const value of values) options.set(value, value);
  if (own && !options.has(own)) options.set(own, t("{value} (no rows)", { value: own }));
  else if (values.length && Math.max(features.length, 2) > values.length && !options.has(name))
    options.set(name, t("A class with no rows"));
  return [...options];
}

/** @param {import("./study.js").Study} study */
export function startScoreClasses(study) {
  const { store } = study;
  const box = byId("score-classes");
  /** @type {unknown} */
  let shown;

  /** @param {Api["TableInfo"]} table @param {string} name */
  function rowOf(table, name) {
    const { label, features, score_classes } = table;
    const select = html("select", {
      name,
      "aria-label": t("Class that {column} scores", { column: name }),
      disabled: !label,
      onchange: () =>
        store.set({
          label: store.state.label || label,
          features: store.state.features ?? features,
          scoreClasses: withEntry(store.state.scoreClasses, name, select.value),
          ...(features.length !== 2 && { positive: "" }),
        }),
    });
    setOptions(select, optionsOf(table, name));
    select.options[0].disabled = true;
    select.value = score_classes?.[name] ?? "";
    select.classList.toggle("wanted", !select.value);
    const title = html("th", { scope: "row", class: "cell", title: name }, name);
    return html("tr", {}, title, html("td", {}, select));
  }

  study.onChange(() => {
    const { table } = study.found;
    if (table === shown) return;
    shown = table;
    box.hidden = !table?.score_classes || table.features.length === 0;
    if (!table || box.hidden) return;
    const focused = all("select", box).findIndex((one) => one.matches(":focus"));
    const names = table.columns.map(({ name }) => name).filter((n) => table.features.includes(n));
    box.tBodies[0].replaceChildren(...names.map((name) => rowOf(table, name)));
    all("select", box)[focused]?.focus();
  });
}
