// The preview, and the choice of label and features.

import { hasClasses, hasScores } from "../../figures/parts/judge.js";
import { newest, post } from "../../shared/net/api.js";
import {
  dataStateOf,
  isDrawable,
  isUpload,
  problemOf,
  withoutLabel,
} from "../../shared/state/dataset.js";
import { IS_SITE } from "../../shared/state/site.js";
import { isKept } from "../../shared/state/storage.js";
import { all, byId, html, setOptions, setText } from "../../shared/ui/dom.js";
import { t } from "../../shared/ui/i18n.js";
import { goTo } from "../../shared/ui/leaving.js";
import { plain, whole } from "../../shared/ui/numbers.js";
import { addressOf } from "../../shared/ui/sharing.js";
import { kindControl, kindOf, missingControl } from "./declarations.js";
import { problemIn, remark } from "./remarks.js";
import { classKey, spreadCell } from "./spreads.js";

/** @import { Api, Model } from "../../figures/parts/judge.js" */

const PREVIEW_ROWS = 3;
const LEFT_OUT = {
  id: t("looks like an id"),
  text: t("free text or dates"),
  empty: t("empty, or nearly"),
  hidden: t("hidden in the sheet"),
  merged: t("looks like merged cells"),
};

/** @param {string | null} text @param {boolean} isNumber */
export function cellOf(text, isNumber) {
  if (text === null) return html("td", { class: "hint" }, t("missing"));
  return html("td", { class: "cell", title: text }, isNumber ? plain(Number(text)) : text);
}

/** @type {(names: string[]) => [string, string][]} */
const choices = (names) => ["", ...names].map((text) => [text, text || t("Choose…")]);

/** @param {string[]} values of the label @param {Model | null} model that was brought, which settles the kind */
function offerClasses(values, model) {
  const select = byId("positive-select");
  const isMany = model ? hasClasses(model) : values.length > 2;
  const title = isMany ? t("Tell apart") : t("Yes means");
  setText(select.previousElementSibling, title);
  select.ariaLabel = title;
  if (!isMany) return setOptions(select, choices(values));
  const count = whole((hasClasses(model) ? model.label.classes : values).length);
  /** @type {[string, string][]} */
  const single = values.map((value) => [value, t("{value} against the rest", { value })]);
  setOptions(select, [["", t("All {count} classes", { count })], ...single]);
}

/** @param {import("./study.js").Study} study @returns {Record<string, Partial<import("../../shared/ui/controls.js").Binding>>} */
export function startColumns(study) {
  const { store } = study;
  const body = byId("columns").tBodies[0];
  /** @returns {HTMLInputElement[]} */
  const ticks = () => all("[type=checkbox]", body);
  /** @type {Api["TableInfo"] | undefined} */
  let shown;
  /** The rows last while the columns do, so that a reply takes no focus and no typing away.
   * @type {{key: string, fills: ReturnType<typeof addRow>[]}} */
  let listed = { key: "", fills: [] };

  /** A brought model suggests its own label, which this table may lack. */
  const suggestedLabel = () =>
    study.found.table?.columns.find(({ name }) => name === study.found.table?.label)?.name ?? "";
  /** Choosing features or a class for a suggested label makes that label the user's own. */
  const chosenLabel = () => store.state.label || suggestedLabel();

  function chooseTicked() {
    const label = chosenLabel();
    // The label's box is empty, but a feature that became the label is still chosen.
    const isChosen = (/** @type {HTMLInputElement} */ { value, checked }) =>
      value === label ? store.state.features?.includes(label) : checked;
    const features = ticks().flatMap((tick) => (isChosen(tick) ? tick.value : []));
    store.set({ label, features, ...(hasScores(store.state) && { positive: "" }) });
  }

  /** Adds a column's row. @param {string} name @returns {(table: Api["TableInfo"], at: number) => void} fills it */
  function addRow(name) {
    const tick = html("input", { type: "checkbox", value: name, onchange: chooseTicked });
    const title = html("span", { class: "cell", title: name }, name);
    const [kind, missing] = [kindControl(store, name), missingControl(store, name)];
    const [fixedKind, tag, gaps] = [html("span"), html("span", { class: "tag" }), html("span")];
    const row = html(
      "tr",
      { "data-column": name },
      html("th", { scope: "row" }, html("label", {}, tick, title)),
      html("td"),
      html("td", { class: "words" }, kind.element, fixedKind, tag),
      html("td", { class: "words gaps-cell" }, gaps, missing.element),
    );
    body.append(row);
    return ({ columns, label, features, preview, distributions }, at) => {
      const { state } = study;
      const column = columns[at];
      const isLabel = name === label;
      row.classList.toggle("label", isLabel);
      tick.checked = features.includes(name);
      tick.disabled = isLabel || isDrawable(state) || state.model !== null;
      row.cells[1].replaceWith(spreadCell(isLabel ? null : distributions, name));
      kind.refresh(column);
      missing.refresh();
      kind.element.hidden = isLabel || isDrawable(state) || hasScores(state);
      missing.element.hidden = isDrawable(state);
      kind.element.disabled = missing.element.disabled = state.model !== null && state.ownSplit;
      setText(fixedKind, kind.element.hidden ? kindOf(column) : "");
      setText(tag, (isLabel ? t("label") : column.left_out && LEFT_OUT[column.left_out]) ?? "");
      setText(gaps, whole(column.missing));
      gaps.className = column.missing ? "gaps" : "hint";
      const cells = preview
        .slice(0, PREVIEW_ROWS)
        .map((texts) => cellOf(texts[at], column.kind === "number"));
      cells[0].classList.add("first-cell");
      while (row.cells.length > 4) row.deleteCell(-1);
      row.append(...cells);
    };
  }

  /** @param {Api["TableInfo"]} table */
  function showRows(table) {
    const { columns } = table;
    const key = JSON.stringify([isDrawable(study.state), columns.map(({ name }) => name)]);
    if (key !== listed.key) {
      body.replaceChildren();
      listed = { key, fills: columns.map(({ name }) => addRow(name)) };
    }
    for (const [at, fill] of listed.fills.entries()) fill(table, at);
  }

  /** @param {Api["TableInfo"]} table */
  function show(table) {
    const { name, rows, columns, label, notes, warnings, problem, distributions } = table;
    byId("class-key").replaceChildren(...classKey(distributions));
    const builtin = byId("data-select").querySelector(`[value="${CSS.escape(name)}"]`);
    const own = study.state.points ? t("Your own points") : builtin?.textContent;
    setText(byId("table-name"), isUpload(study.state) ? name : (own ?? name));
    const counts = { rows: whole(rows), columns: whole(columns.length) };
    const inBrowser = isKept()
      ? t("A file kept in this browser. Rows: {rows}. Columns: {columns}.", counts)
      : t("A file open until you leave or reload. Rows: {rows}. Columns: {columns}.", counts);
    const ownFile = IS_SITE
      ? inBrowser
      : t("An upload on this server. Rows: {rows}. Columns: {columns}.", counts);
    setText(
      byId("table-size"),
      isUpload(study.state) ? ownFile : t("Rows: {rows}. Columns: {columns}.", counts),
    );
    const candidates = columns.filter(({ values }) => values?.length);
    setOptions(byId("label-select"), choices(candidates.map((column) => column.name)));
    const values = candidates.find((column) => column.name === label)?.values ?? [];
    offerClasses(values, study.state.model);
    byId("label-select").classList.toggle("wanted", !label);
    byId("label-choice").hidden = isDrawable(study.state);
    byId("table-notes").replaceChildren(
      ...(problem ? [remark("problem", problemIn(table, problem))] : []),
      // A refused declaration makes the server drop them all, and warn of what they had settled.
      ...(problem ? [] : warnings).map((warning) => remark("warning", warning)),
      ...notes.map((note) => remark("hint", note)),
    );
    byId("to-judge").disabled = byId("to-train").disabled = problem !== null;
  }

  study.onChange(() => {
    byId("table-panel").hidden = !study.found.table;
    if (study.found.table && study.found.table !== shown) show(study.found.table);
    shown = study.found.table;
    const { state } = study;
    if (shown && study.view.isCurrent) showRows(shown);
    // One column of scores has its class in the table below, and with many nothing means yes.
    const needsNoYes = shown?.score_classes && shown.features.length !== 2;
    const isYesLeftOver = state.positive && shown && shown.features.length > 2;
    byId("positive-select").parentElement.hidden = Boolean(needsNoYes && !isYesLeftOver);
    byId("scores-select").parentElement.hidden = !isUpload(state) || state.model !== null;
    const fitting = state.model ? t("Judge this model") : t("Fit and judge");
    setText(byId("to-judge"), hasScores(state) ? t("Judge these scores") : fitting);
  });
  // The columns of the previous table must not be chosen for the next one.
  const guard = () => {
    byId("table-panel").inert = study.state.data !== store.state.data;
  };
  study.onChange(guard);
  store.watch(["data"], guard);
  store.watch(["model", "ownSplit"], ({ model, ownSplit }) => {
    // The split takes a share of each class, so it depends on the label too.
    const isSplitFixed = model !== null && ownSplit;
    byId("label-select").disabled = isSplitFixed;
    byId("positive-select").disabled = isSplitFixed || hasClasses(model);
  });
  byId("to-judge").addEventListener("click", () => store.set({ view: "judge" }));
  const toTrain = newest(async () => {
    const table = (await study.view.current())?.table;
    if (!table) return;
    const { label, features } = table;
    const positive = table.positive ?? "";
    // With a brought model the table shows that model's choices, which the state does not hold.
    const shown = store.state.model && !isDrawable(store.state) && { label, positive, features };
    const state = withoutLabel({ ...store.state, ...shown });
    const [across, up] = (await post("points", problemOf(state))).telling;
    const view = isDrawable(state) ? {} : { across, up, surfaceX: across, surfaceY: up };
    goTo(addressOf("", { ...dataStateOf(state), ...view }));
  });
  byId("to-train").addEventListener("click", toTrain);
  return {
    scores: {
      get: () =>
        (store.state.scores === "guess" && study.found.table?.scores) || store.state.scores,
      set(scores) {
        const isOtherUse = !scores !== !store.state.scores;
        store.set({
          scores,
          ...(isOtherUse && { features: null, positive: "", scoreClasses: [] }),
        });
      },
    },
    label: {
      get: chosenLabel,
      set: (label) => store.set({ label, positive: "", scoreClasses: [] }),
    },
    positive: {
      get: () => (study.view.isCurrent ? (study.found.table?.positive ?? "") : undefined),
      set: (positive) => store.set({ label: chosenLabel(), positive }),
    },
  };
}
