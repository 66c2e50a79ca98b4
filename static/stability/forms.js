// Three forms side by side, one operation to a line.

import { post } from "../shared/net/api.js";
import { keepLive } from "../shared/net/live.js";
import { disable } from "../shared/ui/controls.js";
import { fillSlots, html, setText } from "../shared/ui/dom.js";
import { t } from "../shared/ui/i18n.js";
import { fixed, plain, precise } from "../shared/ui/numbers.js";

// Digits to print: one more than each type holds, so that its rounding shows.
const SHOWN_DIGITS = { float16: 5, bfloat16: 4, float32: 8, float64: 16 };

/** @param {number} value @param {string} dtype */
export const inType = (value, dtype) =>
  Number.isSafeInteger(value) ? plain(value) : precise(value, SHOWN_DIGITS[dtype]);

/** @param {any} form @param {number} most digits that the type has */
const isSpoilt = (form, most) => form.fails || form.digits < most / 2;

/** @param {any} form @param {number} most */
function verdict(form, most) {
  if (Number.isNaN(form.value)) return t("NaN: one such row makes the whole mean NaN.");
  if (!Number.isFinite(form.value) && form.fails)
    return t("Infinite, though the true value is finite.");
  const digits = { digits: fixed(form.digits, 1), most: fixed(most, 1) };
  if (form.fails)
    return t("Finite but wrong: only {digits} of its {most} digits are correct.", digits);
  return isSpoilt(form, most)
    ? t("The error is small, but only {digits} of the result's {most} digits are correct.", digits)
    : t("Right: {digits} of its {most} digits are correct.", digits);
}

/** @param {HTMLElement} panel @param {any} form @param {number} most @param {string} dtype */
function showForm(panel, form, most, dtype) {
  const first = form.steps.findIndex((step) => step.fault);
  const tone = isSpoilt(form, most) ? "broken" : "harmless";
  const rows = form.steps.flatMap(({ operation, value, fault }, at) => {
    const mark = { class: at === first && tone };
    const cells = [html("th", { scope: "row" }, operation), html("td", {}, inType(value, dtype))];
    const row = html("tr", mark, ...cells);
    if (at !== first) return [row];
    const why = tone === "broken" ? fault.msg : `${fault.msg} ${t("Here that does no harm.")}`;
    return [row, html("tr", { class: `${tone} why` }, html("td", { colspan: 2 }, why))];
  });
  panel.querySelector("tbody").replaceChildren(...rows);
  panel.classList.toggle("spoilt", tone === "broken");
  setText(panel.querySelector(".verdict"), verdict(form, most));
}

/** @param {import("../shared/state/store.js").Store} store */
export function startForms(store) {
  const panels = document.querySelectorAll(".form");
  store.watch(["function", "view"], (state) =>
    disable("label", state.function === "sigmoid" && state.view === "break"),
  );
  keepLive(store, "break", ["function", "logit", "label", "dtype"], async (state) => {
    const { logit, label, dtype } = state;
    const reply = await post("stability/trace", { function: state.function, logit, label, dtype });
    for (const [at, form] of Object.values(reply.forms).entries())
      showForm(panels[at], form, reply.most_digits, dtype);
    fillSlots({
      story: t(
        "In {dtype} the logit is {logit}. The true result, rounded to float64, is {exact}.",
        {
          dtype,
          logit: inType(reply.logit, dtype),
          exact: inType(reply.exact, "float64"),
        },
      ),
    });
  });
}
