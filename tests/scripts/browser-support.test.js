import assert from "node:assert/strict";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { tooNewInScripts, tooNewInStyles } from "../../tools/browser-support/too-new.js";

const shipped = (ending) =>
  ["static", "templates"]
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((path) => join(folder, path)))
    .filter((path) => path.endsWith(ending));

/** Newer features that a page works without, and the files that may use them. */
const OPTIONAL = {
  // Terms are not underlined, but still explain themselves.
  highlights: /glossary/,
  Highlight: /glossary/,
  "::highlight": /glossary/,
  // workspace.css has the fallback, in which columns line up less well.
  subgrid: /(controls|workspace|train|train.page)\.css/,
  // The last resort in a list of fonts.
  math: /base\.css/,
};
const isNeeded = ({ name, path }) => !OPTIONAL[name]?.test?.(path);

test("the oldest browsers have all that the scripts use", () => {
  assert.deepEqual(tooNewInScripts(shipped(".js")).filter(isNeeded), []);
});

test("the oldest browsers have all that the style sheets use", () => {
  const uses = shipped(".css").flatMap((path) => tooNewInStyles(readFileSync(path, "utf8"), path));
  assert.deepEqual(uses.filter(isNeeded), []);
});

test("each kind of newer built-in and web API is found", (context) => {
  const calls = {
    withResolvers: "Promise.withResolvers()",
    groupBy: "Object.groupBy([], String)",
    map: "new Set([1]).values().map(String)",
    union: "new Set().union(new Set())",
    highlights: "CSS.highlights",
    checkVisibility: "document.querySelector('p')?.checkVisibility()",
    ariaBrailleLabel: "document.body.ariaBrailleLabel",
    canParse: "URL.canParse('')",
    requestIdleCallback: "requestIdleCallback(() => {})",
    Highlight: "new Highlight()",
  };
  const folder = mkdtempSync(join(tmpdir(), "logitlab-"));
  context.after(() => rmSync(folder, { recursive: true }));
  const path = join(folder, "new.js");
  writeFileSync(path, [...Object.values(calls), "[1].with(0, 2).map(String)"].join(";\n"));
  const found = tooNewInScripts([path]).map(({ name }) => name);
  assert.deepEqual(found, Object.keys(calls));
});

test("each kind of newer CSS is found", () => {
  const rules = {
    "field-sizing": "a { field-sizing: initial }",
    subgrid: "a { grid-template-rows: subgrid }",
    "light-dark": "a { color: light-dark(red, blue) }",
    rcap: "a { width: 2rcap }",
    ":popover-open": "a:popover-open {}",
    "@starting-style": "@starting-style {}",
    "nested rule without &": "a { @media print { b {} } }",
  };
  const text = [...Object.values(rules), "a:has(b) { & b { height: 1lh } }"].join("\n");
  const found = tooNewInStyles(text, "new.css").map(({ name }) => name);
  assert.deepEqual(found, Object.keys(rules));
});
