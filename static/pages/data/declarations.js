// The controls beside a column: its kind, and the values that mean missing.

import { DATA_TABLE } from "../../shared/state/dataset.js";
import { bind } from "../../shared/ui/controls.js";
import { html, setOptions } from "../../shared/ui/dom.js";
import { t } from "../../shared/ui/i18n.js";
import { readValues, withEntry, writeValues } from "./choices.js";

/** @typedef {import("../../shared/state/store.js").Store} Store */
/** @typedef {import("../../figures/parts/judge.js").Api["ColumnInfo"]} Column */

/** @param {Column} column */
export function kindOf({ kind, values }) {
  if (kind === "number") return t("number");
  if (kind === "text") return t("text");
  return values ? t("category ({count})", { count: values.length }) : t("category");
}

/** @param {Store} store @param {string} name @returns {{element: HTMLSelectElement, refresh: (column: Column) => void}} */
export function kindControl(store, name) {
  const element = html("select", {
    class: "discreet",
    "aria-label": t("Kind of {column}", { column: name }),
    onchange: () => store.set({ kinds: withEntry(store.state.kinds, name, element.value) }),
  });
  /** @param {Column} column */
  function refresh(column) {
    const declared = new Map(store.state.kinds).get(name);
    const kinds = new Map([
      ["number", t("number")],
      ["category", t("category")],
    ]);
    const found = column.kind === "text" ? "" : column.kind;
    kinds.set(found, kindOf(column));
    if (declared) kinds.set("", t("Detect"));
    setOptions(element, [...kinds]);
    element.value = declared ?? found;
    element.classList.toggle("declared", Boolean(declared));
  }
  return { element, refresh };
}

/** @param {Store} store @param {string} name @returns {{element: HTMLInputElement, refresh: () => void}} */
export function missingControl(store, name) {
  const element = html("input", {
    type: "text",
    class: "discreet",
    placeholder: t("Add…"),
    spellcheck: "false",
    "aria-label": t("Values that mean missing in {column}", { column: name }),
  });
  const refresh = bind(element, {
    get: () => writeValues(new Map(store.state.missing).get(name) ?? []),
    check: (typed) => DATA_TABLE.missing[1]([[name, readValues(typed)]])[0][1],
    set: (values) => store.set({ missing: withEntry(store.state.missing, name, values) }),
  });
  return { element, refresh };
}
