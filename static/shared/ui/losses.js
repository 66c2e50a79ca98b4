// How the two losses are named and drawn on every page.

import { t } from "./i18n.js";

/** @typedef {"cross_entropy" | "mse"} LossName */

/** @type {LossName[]} */
export const LOSSES = ["cross_entropy", "mse"];

export const LOSS_NAMES = { cross_entropy: t("Cross-entropy"), mse: t("MSE") };

/** @param {LossName} loss @returns {import("../chart/pen.js").LineStyle} */
export const lossLine = (loss) => ({ color: loss, dash: loss === "mse" ? "dash" : "solid" });
