// Pasted logits and labels, checked against each way (recipe) of computing the loss.

import { newest, remembering } from "../shared/net/api.js";
import { View } from "../shared/net/view.js";
import { byId, fillSlots, html, setText } from "../shared/ui/dom.js";
import { t } from "../shared/ui/i18n.js";
import { plain, precise, whole } from "../shared/ui/numbers.js";

const MOST_ROWS = 50;
const NAMES = {
  naive: [t("Plain")],
  simplified: [t("Simplified")],
  stable: [t("Safe")],
  torch_bce: ["PyTorch", "BCELoss"],
  keras_bce: ["Keras", "binary_crossentropy"],
  sklearn_log_loss: ["scikit-learn", "log_loss"],
};

/** @param {any} reply of /diagnose @param {string} dtype */
function story({ exact, recipes, causes }, dtype) {
  if (causes.some(({ type }) => ["nan_input", "label_range"].includes(type)))
    return t(
      "The fault is in the input, so no way of computing the loss can give a meaningful result.",
    );
  const count = Object.values(recipes).filter((recipe) => recipe.first_failure).length;
  const values = { mean: precise(exact.mean, 6), dtype, count };
  return count
    ? t(
        "The true mean loss is {mean}. In {dtype}, it comes out wrong in {count} of the ways to compute it below.",
        values,
      )
    : t(
        "The true mean loss is {mean}. In {dtype}, all the ways to compute it below get it right.",
        values,
      );
}

/** @param {any} recipe @param {string} dtype @returns {(string | Node)[]} */
function finding({ supported, first_failure: first, failing, failing_gradients: slopes }, dtype) {
  if (!supported) return [t("This library has no {dtype}.", { dtype })];
  if (first) {
    const where = { row: first.row, count: whole(failing.count) };
    const opening = t(
      "The loss is wrong for {count} of the rows. The first, at index {row}, fails here:",
      where,
    );
    return [`${opening} `, html("code", {}, first.operation), ` → ${first.reason}`];
  }
  const where = { row: slopes.rows[0], count: whole(slopes.count) };
  return slopes.count
    ? [
        t(
          "The loss is right, but the gradient is wrong for {count} of the rows. The first is at index {row}.",
          where,
        ),
      ]
    : [t("Right, to within rounding.")];
}

/** @param {[string, any]} entry @param {string} dtype */
function recipeCard([name, recipe], dtype) {
  const [title, call] = NAMES[name];
  const mean = recipe.supported ? t("error") : "–";
  const fix = recipe.fix
    ? html("p", {}, html("span", { class: "hint" }, t("Fix:")), " ", html("code", {}, recipe.fix))
    : "";
  return html(
    "div",
    { class: recipe.fix ? "recipe spoilt" : "recipe", id: `recipe-${name}` },
    html("h3", {}, title, call ? html("code", {}, call) : ""),
    html("b", { class: "verdict" }, recipe.mean === null ? mean : precise(recipe.mean, 6)),
    html("div", {}, html("p", {}, ...finding(recipe, dtype)), fix),
  );
}

/** @param {any} given the reply of /diagnose/read @param {any} reply of /diagnose @param {string} measure */
function showRows({ logits, labels }, { exact, recipes }, measure) {
  const all = Object.values(recipes);
  const failingOf = (/** @type {any} */ recipe) =>
    (measure === "values" ? recipe.failing : recipe.failing_gradients).rows;
  const failing = all.flatMap(failingOf).sort((a, b) => a - b);
  const wanted = new Set([...failing, ...logits.slice(0, MOST_ROWS).keys()]);
  const rows = [...wanted].slice(0, MOST_ROWS).sort((a, b) => a - b);
  const cell = (/** @type {any} */ recipe, /** @type {number} */ row) => {
    const value = recipe[measure][row];
    const isWrong = failingOf(recipe).includes(row);
    const text = value === null ? (isWrong ? t("error") : "–") : precise(value);
    return html("td", { class: isWrong && "broken" }, text);
  };
  const titles = [t("Index"), t("Logit x"), t("Label z"), t("True")];
  const heads = [...titles, ...Object.keys(recipes).map((name) => NAMES[name][0])];
  const lines = rows.map((row) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, String(row)),
      ...[logits[row], labels[row]].map((value) => html("td", {}, plain(value))),
      html("td", {}, html("b", {}, precise(exact[measure][row]))),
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

/** @param {import("../shared/state/store.js").Store} store @returns {Record<string, Partial<import("../shared/ui/controls.js").Binding>>} */
export function startDiagnosis(store) {
  const read = remembering("diagnose/read");
  const diagnose = remembering("diagnose");

  new View(store, {
    tabs: ["diagnose"],
    keys: ["logits", "labels", "dtype", "measure"],
    async ask({ logits, labels, dtype }) {
      const given = await read({ logits, labels });
      return {
        given,
        reply: await diagnose({ logits: given.logits, labels: given.labels, dtype }),
      };
    },
    show({ given, reply }, { dtype, measure }) {
      const recipes = Object.entries(reply.recipes);
      fillSlots({ diagnosis: story(reply, dtype) });
      byId("causes").replaceChildren(
        ...reply.causes.map(({ msg }) => html("li", { class: "warning" }, msg)),
      );
      byId("recipes").replaceChildren(...recipes.map((entry) => recipeCard(entry, dtype)));
      showRows(given, reply, measure);
    },
    report(refusal) {
      const box = { logits: t("Logits"), labels: t("Labels") }[refusal?.location[1]];
      setText(
        byId("paste-problem"),
        refusal ? [box, refusal.message].filter(Boolean).join(": ") : "",
      );
      byId("findings").hidden = refusal !== null;
    },
  });

  /** The state just after the last paste. */
  let pasted = null;
  const adoptNamedType = newest(
    async () => {
      const state = pasted;
      const { dtype } = await read({ logits: state.logits, labels: state.labels });
      const isUntouched = ["logits", "dtype"].every((key) => store.state[key] === state[key]);
      if (dtype && isUntouched) store.set({ dtype });
    },
    // The view already says why a paste is refused.
    () => {},
  );
  return {
    logits: {
      set(logits) {
        store.set({ logits });
        pasted = store.state;
        adoptNamedType();
      },
    },
  };
}
