// One loss's update in three parts: the errors, the gradient and the new weights.

import { html } from "../../../../shared/ui/dom.js";
import { t } from "../../../../shared/ui/i18n.js";
import { LOSS_NAMES, MISTAKE_DRIVEN } from "../../../../shared/ui/losses.js";
import { plain, precise, whole } from "../../../../shared/ui/numbers.js";
import { BIAS } from "../state.js";
import {
  column,
  gradientLine,
  outcomeOf,
  pick,
  rowLines,
  short,
  symbolOf,
  updateLines,
} from "./lines.js";

/** @import { Row, Update } from "./one-class.js" */
/** @typedef {{listed: number[], chosen: number, shown: number[], isFirst: boolean, isCrowded: boolean}} Choice */

/** @param {Update} update */
function wordsOf({ loss, classes, formulas }) {
  const isSoft = !MISTAKE_DRIVEN.includes(loss);
  const output = classes ? "q" : formulas.output;
  const { label } = formulas;
  const error = formulas.error.replaceAll(formulas.output, output);
  const miss = `${output} − ${label}`;
  const notes = [
    // The sum over the classes gets a name, and a line of its own in the working.
    `${t("Error")} = ${error.replaceAll(`Σ q (${miss})`, "A")}`,
    !classes && formulas.error_working.includes("{margin}") && "m = (2y − 1) z",
    formulas.error.includes("[") && t("[…] is 1 if it is true, and else 0"),
    classes && !isSoft && t("q is 1 for the largest logit, and else 0"),
    formulas.error_working.includes("{mean_miss}") && t("A = Σ q × (q − p) over all classes"),
  ];
  const formula = notes.filter(Boolean).join(", ");
  return { output, label, miss, isSoft, formula, error: t("Error") };
}

/** @param {import("./lines.js").Line[]} lines */
const written = (lines) =>
  html(
    "dl",
    { class: "result" },
    ...lines.flatMap(([name, text]) => [html("dt", {}, name), html("dd", {}, text)]),
  );

/** @param {string} title @param {string} rule @param {...(Node | string)} content */
const part = (title, rule, ...content) =>
  html("div", {}, html("p", {}, html("b", {}, title), " ", rule), ...content);

/** @param {Node | string} name @param {string[]} cells @param {Record<string, any>} [attributes] */
const tableRow = (name, cells, attributes) =>
  html(
    "tr",
    attributes,
    html("th", { scope: "row" }, name),
    ...cells.map((cell) => html("td", {}, cell)),
  );

/** @param {string} label @param {string[]} headings @param {Node[]} rows */
function table(label, headings, rows) {
  const head = [t("Row"), ...headings].map((text) => html("th", { scope: "col" }, text));
  const parts = [html("thead", {}, html("tr", {}, ...head)), html("tbody", {}, ...rows)];
  const box = { class: "wide", role: "group", "aria-label": label, tabindex: 0 };
  return html("div", box, html("table", {}, ...parts));
}

/** @param {Row} row @param {Choice} choice */
const marksOf = ({ row }, { chosen }) => ({ "data-row": row, class: row === chosen && "chosen" });

/** @param {Update} update @param {Row[]} rows @param {Choice} choice */
function errors(update, rows, choice) {
  const { shown, chosen, isFirst } = choice;
  const words = wordsOf(update);
  const slope =
    update.formulas.error_working.includes("{slope}") && !update.classes ? ["σ′(z)"] : [];
  // The racers share their inputs, so where room is short only the first lists them.
  const inputs = isFirst || !choice.isCrowded ? shown : [];
  const headings = [
    ...inputs.map((i) => `x${i + 1}`),
    words.label,
    "z",
    words.output,
    ...slope,
    t("Error"),
  ];
  const body = rows.map((row) => {
    const given = [...inputs.map((i) => row.inputs[i]), row.label].map((value) => plain(value, 3));
    const found = [row.logit, row.output, ...slope.map(() => row.slope), row.error].map((value) =>
      short(value, 3),
    );
    const number = String(row.row + 1);
    const label = t("Row {number}", { number });
    const attributes = {
      type: "button",
      "aria-label": label,
      "aria-pressed": `${row.row === chosen}`,
    };
    // One set of buttons is enough for the keyboard.
    const name = isFirst ? html("button", attributes, number) : number;
    return tableRow(name, [...given, ...found], marksOf(row, choice));
  });
  const worked = rows.find(({ row }) => row === chosen) ?? rows[0];
  return part(
    t("1. Errors."),
    `z = w·x + b, ${words.formula}`,
    table(t("1. Errors."), headings, body),
    html("p", { class: "hint" }, t("Row {number}", { number: worked.row + 1 })),
    written(rowLines(update, worked, shown, words)),
  );
}

/** @param {Update} update @param {Row[]} rows @param {Choice} choice */
function gradients(update, rows, choice) {
  const parameters = [...choice.shown, BIAS];
  const { rest, total } = update;
  const terms = [...rows, ...(rest.rows ? [rest] : [])].map(({ term }) => term);
  const columns = parameters.map((which) =>
    column(
      terms.map((term) => pick(term, which)),
      pick(total, which),
    ),
  );
  const isWeighted = rows.some((row) => row.class_weight !== 1);
  /** @param {number} index @param {string} [classWeight] */
  const cells = (index, classWeight = "") => [
    ...(isWeighted ? [classWeight] : []),
    ...columns.map((texts) => texts.at(index) ?? ""),
  ];
  const body = rows.map((row, index) =>
    tableRow(String(row.row + 1), cells(index, short(row.class_weight)), marksOf(row, choice)),
  );
  if (rest.rows) {
    const name = t("{count} more", { count: whole(rest.rows) });
    body.push(tableRow(name, cells(-2), { "data-rest": true }));
  }
  body.push(tableRow(t("Sum"), cells(-1), { class: "sum" }));
  const factor = `${isWeighted ? "c × " : ""}${t("Error")}`;
  const headings = parameters.map((which) => `${factor} × ${which === BIAS ? 1 : `x${which + 1}`}`);
  const rule = [
    update.l2 ? t("g = sum ÷ batch size + L2 penalty × w") : t("g = sum ÷ batch size"),
    isWeighted && t("c is the weight of the row's class"),
  ];
  return part(
    t("2. Gradient."),
    rule.filter(Boolean).join("; "),
    table(t("2. Gradient."), [...(isWeighted ? ["c"] : []), ...headings], body),
    written(parameters.map((which) => [`g(${symbolOf(which)})`, gradientLine(update, which)])),
  );
}

/** @param {Update} update @param {Choice} choice */
function newWeights(update, { shown }) {
  const lists = [...shown, BIAS].map((which) => written(updateLines(update, which)));
  const box = html(
    "div",
    { class: update.moments.length || update.shrinking ? "new spaced" : "new" },
    ...lists,
  );
  const runaway = t("This step would make the weights too large or undefined, so it is not taken.");
  const notes = update.ending === "diverged" ? [html("p", {}, runaway)] : [];
  if (update.shrinking)
    notes.push(
      html("p", {}, t("The L1 penalty then moves each weight by δ towards 0, and stops at 0.")),
    );
  return part(t("3. New weights."), update.formulas.rule, box, ...notes);
}

/** @param {{loss: string, update?: Update, ending?: string}} racer @param {Choice} choice */
export function card({ loss, update, ending = "" }, choice) {
  const title = html("h3", { class: loss }, LOSS_NAMES[loss]);
  const box = { class: "racer", "data-loss": loss };
  if (!update) return html("section", box, html("header", {}, title), html("p", {}, ending));
  const rows = choice.listed.flatMap((place) => update.rows.filter(({ row }) => row === place));
  const moved = t("moves the weights by {distance}", { distance: precise(update.distance, 3) });
  const outcomes = html(
    "p",
    { class: "outcomes result" },
    ...[...choice.shown, BIAS].map((which) => html("span", {}, outcomeOf(update, which))),
  );
  return html(
    "section",
    box,
    html("header", {}, title, " ", html("span", { class: "result" }, moved), outcomes),
    errors(update, rows, choice),
    gradients(update, rows, choice),
    newWeights(update, choice),
  );
}
