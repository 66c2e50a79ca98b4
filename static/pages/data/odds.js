// "What it means": odds ratios as a table with a plot in it, and one of them as a sentence.

import { fittingOf, hasClasses } from "../../figures/parts/judge.js";
import { remembering } from "../../shared/net/api.js";
import { View } from "../../shared/net/view.js";
import { all, byId, html, setOptions, setText } from "../../shared/ui/dom.js";
import { t } from "../../shared/ui/i18n.js";
import { clamp, extent, plain, precise } from "../../shared/ui/numbers.js";
import { copy } from "../../shared/ui/sharing.js";
import { basisOf, cellsOf, isArbitrary, pValueText, ratiosOf, sentenceOf } from "./odds-text.js";
import { adviceOn } from "./remarks.js";

/** @typedef {import("../../shared/state/store.js").State} State */
/** @typedef {import("../../shared/state/store.js").Store} Store */
/** @import { Odds, Term } from "./odds-text.js" */

// The axis runs from 1 / reach to reach.
const REACHES = [1.25, 2, 5, 10, 20, 50, 100, 1000];

const byCommonest = remembering("coefficients");
const byChosen = remembering("coefficients");

/** @param {State} state */
async function ask(state) {
  const { dataset, class_weight } = fittingOf(state);
  // A penalty takes the intervals away, so only one that the user set is passed on.
  const l2 = state.bestL2 ? 0 : (state.l2 ?? 0);
  const source = state.model ? { model: state.model } : { dataset, l2, class_weight };
  const usual = await byCommonest(source);
  // A choice may be left over from other data, or be for a column that is not in use.
  const levels = new Map(Object.entries(usual.levels));
  /** @type {[string, string][]} */
  const references = state.reference;
  const chosen = references.filter(([column, level]) => levels.get(column)?.includes(level));
  return chosen.length ? byChosen({ ...source, reference: Object.fromEntries(chosen) }) : usual;
}

/** @param {Term[]} terms */
function reachOf(terms) {
  const ends = terms.flatMap((term) => [1, term.odds_ratio, term.low ?? 1, term.high ?? 1]);
  const [least, most] = extent(ends.filter((end) => end > 0 && end < Infinity));
  return REACHES.find((reach) => reach >= most && reach * least >= 1) ?? Math.max(...REACHES);
}

/** A dot on its interval, or an arrow if it is off the axis. @param {Term} term @param {number} reach */
function mark({ odds_ratio: ratio, low, high, weight, p_value: p }, reach) {
  const place = (/** @type {number} */ value) =>
    `${50 + 50 * clamp(Math.log(value) / Math.log(reach), -1, 1)}%`;
  const style = `--at: ${place(ratio)}; --low: ${place(low ?? ratio)}; --high: ${place(high ?? ratio)}`;
  const kinds = [
    weight < 0 ? "lowers" : "raises",
    p !== null && p < 0.05 ? "clear" : "",
    Math.abs(weight) > Math.log(reach) ? "beyond" : "",
  ];
  return html("div", { class: kinds.join(" "), style });
}

/** @param {Term} term @param {HTMLElement} name @param {HTMLElement | string} drawn */
function termRow(term, name, drawn) {
  const [ratio, low, high] = drawn ? ratiosOf(term) : ["", "", ""];
  const inferred = (/** @type {() => string} */ text) =>
    html("td", { class: "inferred" }, term.p_value === null ? "" : text());
  return html(
    "tr",
    {},
    html("th", { scope: "row", class: term.level === null ? null : "level" }, name),
    html("td", {}, ratio),
    html("td", { class: "forest", "aria-hidden": "true" }, drawn),
    inferred(() => low && `${low} – ${high}`),
    html("td", {}, precise(Number(term.weight))),
    inferred(() => precise(Number(term.standard_error), 3)),
    inferred(() => pValueText(Number(term.p_value))),
  );
}

/** @param {Store} store @param {Odds} reply @param {string} column */
function referenceRow(store, reply, column) {
  const select = html("select", {
    "aria-label": t("Reference level of {column}", { column }),
    onchange: () => {
      const others = store.state.reference.filter(
        (/** @type {string[]} */ [name]) => name !== column,
      );
      store.set({ reference: [...others, [column, select.value]] });
    },
  });
  setOptions(
    select,
    reply.levels[column].map((level) => [level, level]),
  );
  select.value = reply.reference[column];
  const name = html("span", { class: "cell", title: column }, column);
  const choice = html("label", {}, name, html("span", { class: "hint" }, t("against")), select);
  return html("tr", {}, html("td", { class: "reference", colspan: 7 }, choice));
}

/** @param {Store} store @param {Odds} reply */
function showTable(store, reply) {
  const reach = reachOf(reply.terms);
  const rows = reply.terms.flatMap((term, at) => {
    const { column, level } = term;
    const text = level ?? column;
    const label = level === null ? null : `${column} = ${level}`;
    const name = html("button", { type: "button", class: "cell", title: text }, text);
    name.ariaLabel = label;
    const row = termRow(term, name, mark(term, reach));
    row.addEventListener("click", () => store.set({ term: [column, level] }));
    const opensColumn = level !== null && reply.terms[at - 1]?.column !== column;
    return opensColumn ? [referenceRow(store, reply, column), row] : [row];
  });
  const table = byId("odds");
  table.classList.toggle("no-intervals", reply.withheld.length > 0);
  table.classList.toggle("arbitrary", isArbitrary(reply));
  const ticks = [1 / reach, 1, reach].map((tick) => html("span", {}, plain(tick)));
  byId("odds-axis").replaceChildren(...ticks);
  // Choosing a level redraws the table, and must not lose the keyboard's place.
  const focused = all("select", table).findIndex((one) => one.matches(":focus"));
  table.tBodies[0].replaceChildren(...rows, termRow(reply.bias, html("span", {}, t("bias")), ""));
  all("select", table)[focused]?.focus({ preventScroll: true });
  const units = t("A number's ratio is for one of its own units. None of them proves a cause.");
  setText(byId("odds-basis"), `${basisOf(reply)} ${units}`);
}

/** Scrolls the table alone, never the page. @param {HTMLElement | undefined} button */
function bringIntoView(button) {
  const frame = byId("odds").parentElement;
  if (!button || frame.matches(":hover, :focus-within")) return;
  const top = button.getBoundingClientRect().top - frame.getBoundingClientRect().top;
  if (top < button.offsetHeight || top + button.offsetHeight > frame.clientHeight)
    frame.scrollTop += top - frame.clientHeight / 2;
}

/** Until one is chosen, the clearest. @param {Odds} reply @param {State} state */
function showChosen(reply, { term }) {
  const { terms } = reply;
  const clarity = (/** @type {Term} */ one) =>
    Number.isFinite(one.weight) ? Math.abs(one.weight) / (one.standard_error ?? 1) : 0;
  const chosen =
    terms.find(({ column, level }) => column === term?.[0] && level === term[1]) ??
    terms.find(({ column }) => column === term?.[0]) ??
    terms.toSorted((a, b) => clarity(b) - clarity(a))[0];
  const buttons = all("#odds tbody button");
  for (const [at, button] of buttons.entries()) button.ariaPressed = String(terms[at] === chosen);
  bringIntoView(buttons[terms.indexOf(chosen)]);
  setText(byId("odds-story"), chosen ? sentenceOf(reply, chosen) : "");
}

/** @param {import("./study.js").Study} study */
export function startOdds(study) {
  const { store } = study;
  /** @type {Odds | undefined} */
  let drawn;
  const view = new View(store, {
    tabs: ["judge"],
    keys: ["reference", "term"],
    within: byId("meaning"),
    async ask(state) {
      const found = await study.view.current();
      return found?.model && !hasClasses(found.model) ? ask(state) : null;
    },
    show(reply, state) {
      byId("copy-odds").disabled = !reply;
      if (!reply) return;
      if (reply !== drawn) {
        showTable(store, reply);
        const notes = [...reply.withheld, ...reply.warnings];
        byId("odds-notes").replaceChildren(...notes.map((note) => adviceOn(study, "", note)));
      }
      drawn = reply;
      showChosen(reply, state);
    },
    report: (refusal) => setText(byId("odds-problem"), refusal?.message ?? ""),
  });
  study.onChange(() => study.view.isCurrent && view.refresh());
  byId("copy-odds").addEventListener("click", async () => {
    const reply = (await study.view.current()) && (await view.current());
    if (reply) copy(cellsOf(reply), t("Table copied."));
  });
}
