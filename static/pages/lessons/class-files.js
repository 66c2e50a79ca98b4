// The files that a lecturer brings. They are kept only until the page is left.

import { newest, requestText } from "../../shared/net/api.js";
import { all, byId, onDrop, onFile, saveFile, setText } from "../../shared/ui/dom.js";
import { reveal } from "../../shared/ui/reveal.js";
import { showClass } from "./class-tables.js";
import { course } from "./course.js";

/** @typedef {{name: string, text: string | null}} HandedIn */

const lessons = course.map(({ id, title, steps }) => ({ id, title, steps }));

/** @type {HandedIn[]} */
let files = [];
/** @type {File[]} */
const waiting = [];

/** @param {File} file @returns {Promise<HandedIn>} */
async function opened(file) {
  const isSmall = file.size <= Number(byId("class").dataset.mostBytes);
  return { name: file.name, text: isSmall ? await file.text().catch(() => null) : null };
}

/** @param {HandedIn[]} given */
const withoutRepeats = (given) => [
  ...new Map(given.map((file) => [`${file.name}/${file.text}`, file])).values(),
];

/** @param {Error | null} refusal */
const report = (refusal) => setText(byId("class-problem"), refusal?.message ?? "");

// Files that are refused together leave the earlier ones as they were.
const addWaiting = newest(async () => {
  const wanted = withoutRepeats([...files, ...(await Promise.all(waiting.splice(0).map(opened)))]);
  // Plain parsing, since a name or an answer may be "NaN".
  showClass(JSON.parse(await requestText("POST", "results", { files: wanted, lessons })));
  files = wanted;
  reveal(byId("class-count"));
}, report);

/** @param {string} rows */
async function saveCsv(rows) {
  const text = await requestText("POST", "results/csv", { files, lessons, rows });
  // Decoding may drop the mark by which Excel knows UTF-8.
  const marked = text.replace(/^\ufeff?/, "\ufeff");
  saveFile(`class-${rows}.csv`, new Blob([marked], { type: "text/csv" }));
}

export function acceptClassFiles() {
  const add = (/** @type {File} */ file) => {
    // The files of one drop arrive in the same turn, and make one request.
    if (waiting.push(file) === 1) queueMicrotask(addWaiting);
  };
  onFile("class-files", add);
  onDrop(
    () => byId("class-drop"),
    (dropped) => dropped.forEach(add),
  );
  for (const button of all("[data-rows]")) {
    button.addEventListener(
      "click",
      newest(() => saveCsv(String(button.dataset.rows)), report),
    );
  }
  byId("class-clear").addEventListener("click", () => {
    files = [];
    report(null);
    showClass({ students: [], questions: [], left_out: [] });
    byId("class-files").focus();
  });
}
