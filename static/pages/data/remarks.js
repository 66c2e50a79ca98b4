// Warnings, with a way to the control that answers them.

import { all, byId, html } from "../../shared/ui/dom.js";
import { t } from "../../shared/ui/i18n.js";

/** @typedef {import("../../figures/parts/judge.js").Api} Api */
/** @typedef {Api["Notice"]} Notice */

// The control in a column's row that answers each warning.
/** @type {Record<string, string>} */
const CONTROLS = { maybe_category: "select", maybe_missing: "[type=text]" };
// Those warnings end with what a program would send. A page has controls for that.
const OPTION = /: (kinds|missing)=\{.*\}/;
// The engine's own words for these tell a program which field to send.
/** @type {Record<string, string>} */
const QUESTIONS = {
  label_needed: t("Choose the label: the column of true classes. Nothing is judged until then."),
  score_classes_needed: t("Choose each score column's class. Nothing is judged until then."),
};

/** @param {string} kind @param {{msg: string}} notice @param {...Node} more */
export const remark = (kind, { msg }, ...more) =>
  html("li", { class: kind }, msg.replace(OPTION, ""), ...more);

/** Why a table cannot be used as it stands. @param {Api["TableInfo"]} table @param {Notice} problem @returns {Notice} */
export const problemIn = ({ score_classes }, problem) => ({
  ...problem,
  msg: (score_classes && QUESTIONS[problem.type]) || problem.msg,
});

/** Opens the Data tab, at the column that a notice names. @param {import("./study.js").Study} study @param {Notice} notice */
export function wayToColumns(study, { type, msg }) {
  async function onclick() {
    study.store.set({ view: "data" });
    await study.view.current();
    /** @type {HTMLTableRowElement[]} */
    const rows = all("#columns tbody tr");
    const row = rows.find(({ dataset }) => msg.includes(`“${dataset.column}”`));
    const control = CONTROLS[type] && row && all(CONTROLS[type], row)[0];
    (control || all("#table-panel .wanted")[0] || byId("columns-box")).focus();
  }
  return html("button", { type: "button", class: "way", onclick }, t("Change it under Data"));
}

/** @param {import("./study.js").Study} study @param {string} kind @param {Notice} notice */
export const adviceOn = (study, kind, notice) =>
  Object.hasOwn(CONTROLS, notice.type)
    ? remark("warning", notice, wayToColumns(study, notice))
    : remark(kind, notice);
