// Sending a file to be read, with the options on the page.

import { onlyRefusal, sendForm } from "../shared/net/api.js";
import { byId, setText } from "../shared/ui/dom.js";
import { t } from "../shared/ui/i18n.js";
import { percent } from "../shared/ui/numbers.js";

export const READ_OPTIONS = {
  header: "auto",
  decimal: "auto",
  strays: "refuse",
  encoding: "auto",
  sheet: "",
};
// Refusals that the user can mend by choosing one of the options above.
export const NEEDS_OPTION = [
  "ambiguous_number",
  "stray_text",
  "unknown_sheet",
  "unsaved_formula",
  "wrong_encoding",
];

/**
 * @param {string} path @param {Record<string, Blob>} files
 * @param {string} prefix of the ids of the progress bar, the status line and the problem box
 * @returns {Promise<{text?: string, header?: (name: string) => string | null, refusal?: import("../shared/net/api.js").Refusal}>}
 */
export async function sendFile(path, files, prefix) {
  const [bar, status, problem] = ["progress", "status", "problem"].map((id) =>
    byId(`${prefix}-${id}`),
  );
  function show(/** @type {number} */ share) {
    bar.hidden = false;
    if (share < 1) bar.value = share;
    else bar.removeAttribute("value");
    setText(
      status,
      share < 1 ? t("Sending: {share}", { share: percent(share, 0) }) : t("Reading…"),
    );
  }
  show(0);
  setText(problem, "");
  const options = Object.fromEntries(Object.entries(READ_OPTIONS).filter(([, value]) => value));
  const outcome = await sendForm(path, { ...options, ...files }, show).catch((error) => ({
    refusal: onlyRefusal(error),
  }));
  bar.hidden = true;
  setText(status, "");
  setText(problem, outcome.refusal?.message ?? "");
  return outcome;
}
