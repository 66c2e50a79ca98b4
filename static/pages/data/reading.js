// Sending a file to be read, with the options that belong to that file.

import { onlyRefusal, sendForm } from "../../shared/net/api.js";
import { byId, setText } from "../../shared/ui/dom.js";
import { t } from "../../shared/ui/i18n.js";
import { percent } from "../../shared/ui/numbers.js";

/** @typedef {{file: File, options: Record<string, string>}} Reading only the options that were chosen */

// Refusals and notes that the user can answer by choosing an option.
const NEEDS_OPTION = [
  "ambiguous_number",
  "encoding",
  "stray_text",
  "unknown_column",
  "unknown_sheet",
  "unsaved_formula",
  "wrong_encoding",
];

/** A progress bar, a status line, a problem box and the reading options, for one file at a time. */
export class Reader {
  /** @type {Reading | null} */
  reading = null;
  #bar;
  #status;
  #problem;
  #box;
  /** @type {(HTMLInputElement | HTMLSelectElement)[]} */
  #fields;

  /** @param {string} prefix of its elements' ids @param {(reading: Reading) => void} readAgain */
  constructor(prefix, readAgain) {
    this.#bar = byId(`${prefix}-progress`);
    this.#status = byId(`${prefix}-status`);
    this.#problem = byId(`${prefix}-problem`);
    this.#box = byId(`${prefix}-options`);
    this.#fields = [...this.#box.querySelectorAll("[name]")];
    this.#box.addEventListener("change", () => {
      const chosen = this.#fields.filter(({ value }) => value);
      const options = Object.fromEntries(chosen.map(({ name, value }) => [name, value]));
      if (this.reading) readAgain({ file: this.reading.file, options });
    });
  }

  /** Turn to this reading, and stop reporting on any other. @param {Reading | null} reading */
  show(reading) {
    this.reading = reading;
    this.#box.hidden = !reading;
    for (const field of this.#fields) field.value = reading?.options[field.name] ?? "";
    this.#report("", "");
  }

  /** Open the options if one would answer any of these. @param {{type: string}[]} notes */
  offerOptions(notes) {
    if (notes.some(({ type }) => NEEDS_OPTION.includes(type))) this.#box.open = true;
  }

  /**
   * @param {string} path @param {Reading} reading @param {Record<string, Blob>} [others]
   * @returns {Promise<Awaited<ReturnType<typeof sendForm>> | null>} null if it was refused
   */
  async send(path, reading, others = {}) {
    const showProgress = (/** @type {number} */ share) => {
      if (this.reading !== reading) return;
      const sending = t("Sending: {share}", { share: percent(share, 0) });
      this.#report(share < 1 ? sending : t("Reading…"), "");
      this.#bar.hidden = false;
      if (share < 1) this.#bar.value = share;
      else this.#bar.removeAttribute("value");
    };
    this.show(reading);
    showProgress(0);
    try {
      const fields = { ...reading.options, file: reading.file, ...others };
      const reply = await sendForm(path, fields, showProgress);
      if (this.reading === reading) this.#report("", "");
      return reply;
    } catch (error) {
      const refusal = onlyRefusal(error);
      if (this.reading !== reading) return null;
      this.#report("", refusal.message);
      this.offerOptions([refusal]);
      return null;
    }
  }

  /** @param {string} status @param {string} problem */
  #report(status, problem) {
    this.#bar.hidden = true;
    setText(this.#status, status);
    setText(this.#problem, problem);
  }
}
