// What each way (recipe) of computing the loss gives: for the batch, and row by row.

import { byId, fillSlots, html } from "../../shared/ui/dom.js";
import { t } from "../../shared/ui/i18n.js";
import { plain, precise, whole } from "../../shared/ui/numbers.js";

/** @typedef {import("../../shared/net/api.js").ReplyOf<"diagnose">} Diagnosis */
/** @typedef {Diagnosis["recipes"][string]} Recipe */

const MAX_ROWS = 50;
const MAX_COLUMNS = 4;

/** @param {Recipe} recipe @param {string} dtype @returns {(string | Node)[]} */
function finding(recipe, dtype) {
  const { first_failure: first, failing, failing_gradients: slopes } = recipe;
  if (!recipe.supported) return [t("This library has no {dtype}.", { dtype })];
  if (recipe.verdict === "bad_input") return [t("The input is at fault, so no result is right.")];
  if (first) {
    const where = { row: first.row, count: whole(failing.count) };
    const opening = t(
      "The loss is wrong for {count} of the rows. The first, at index {row}, fails here:",
      where,
    );
    return [`${opening} `, html("code", {}, first.operation), ` → ${first.reason}`];
  }
  if (!slopes.count) return [t("Right, to within rounding.")];
  return [
    t(
      "The loss is about right, but the gradient is wrong for {count} of the rows. The first is at index {row}.",
      { row: slopes.rows[0], count: whole(slopes.count) },
    ),
  ];
}

/** Anyone may write NumPy's formulas by hand. @param {Recipe} recipe @param {string | null} [library] */
const concerns = (recipe, library) => !library || [library, "numpy"].includes(recipe.library);

/** @param {Diagnosis} reply @param {string | null} [library] the user's, if it is known */
export function showRecipes({ recipes, dtype }, library) {
  const card = (/** @type {[string, Recipe]} */ [name, recipe]) => {
    const note =
      recipe.library === "keras"
        ? t(
            "On JAX and PyTorch, Keras clips probabilities at 1e-7 instead of finding their logits.",
          )
        : "";
    const missing = recipe.supported ? t("error") : "–";
    const isSpoilt = recipe.supported && recipe.verdict !== "right";
    return html(
      "div",
      { class: isSpoilt ? "recipe spoilt" : "recipe", id: `recipe-${name}` },
      html("h3", {}, recipe.title),
      html("b", { class: "verdict" }, recipe.mean === null ? missing : precise(recipe.mean, 6)),
      html("p", {}, ...finding(recipe, dtype), note && ` ${note}`),
    );
  };
  const all = Object.entries(recipes);
  const others = all.filter(([, recipe]) => !concerns(recipe, library));
  byId("recipes").replaceChildren(...all.filter((one) => !others.includes(one)).map(card));
  byId("other-recipes").replaceChildren(...others.map(card));
  byId("other-libraries").hidden = others.length === 0;
}

/** A number, or the start of a row of them. @param {number | null | (number | null)[]} value @param {(value: number) => string} write */
export function written(value, write) {
  const numbers = [value].flat();
  const more = numbers.length > MAX_COLUMNS ? ["…"] : [];
  const shown = numbers.slice(0, MAX_COLUMNS).map((one) => (one === null ? "–" : write(one)));
  return [...shown, ...more].join(", ");
}

/** @param {import("./shapes.js").Batch} batch @param {Diagnosis} reply @param {"values" | "gradients"} measure @param {string | null} [library] */
export function showRows({ logits, labels }, { exact, recipes }, measure, library) {
  const failingOf = (/** @type {Recipe} */ recipe) =>
    (measure === "values" ? recipe.failing : recipe.failing_gradients).rows;
  // Those that fail come first, where a narrow screen still shows them.
  const all = Object.values(recipes)
    .filter((recipe) => concerns(recipe, library))
    .sort((a, b) => failingOf(b).length - failingOf(a).length);
  const failing = all.flatMap(failingOf).sort((a, b) => a - b);
  const wanted = new Set([...failing, ...logits.slice(0, MAX_ROWS).keys()]);
  const rows = [...wanted].slice(0, MAX_ROWS).sort((a, b) => a - b);
  const resultOf = (
    /** @type {Recipe | Diagnosis["exact"]} */ results,
    /** @type {number} */ row,
  ) => results[measure]?.[row] ?? null;
  const cell = (/** @type {Recipe} */ recipe, /** @type {number} */ row) => {
    const value = resultOf(recipe, row);
    const isWrong = failingOf(recipe).includes(row);
    const isRefused = isWrong && value === null;
    const text = isRefused ? t("error") : written(value, precise);
    return html("td", { class: isWrong && "broken" }, text);
  };
  const heads = [t("Index"), t("Given"), t("Label y"), t("True"), ...all.map((r) => r.title)];
  const lines = rows.map((row) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, String(row)),
      ...[logits[row], labels[row]].map((value) =>
        html("td", { class: "given" }, written(value, plain)),
      ),
      html("td", {}, html("b", {}, written(resultOf(exact, row), precise))),
      ...all.map((recipe) => cell(recipe, row)),
    ),
  );
  byId("rows").replaceChildren(
    html("thead", {}, html("tr", {}, ...heads.map((head) => html("th", { scope: "col" }, head)))),
    html("tbody", {}, ...lines),
  );
  const counts = { shown: rows.length, rows: whole(logits.length) };
  const note = t("Showing {shown} of {rows} rows, including the first ones that fail", counts);
  fillSlots({ rowsShown: rows.length < logits.length ? note : "" });
}
