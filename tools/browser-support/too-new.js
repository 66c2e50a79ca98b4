// Finds what the oldest supported browsers lack, by MDN's compatibility data.
import { createRequire } from "node:module";
import postcss from "postcss";
import ts from "typescript";

const require = createRequire(import.meta.url);
const { api, css, javascript } = require("@mdn/browser-compat-data");
const OLDEST = Object.entries(require("../../app/logitlab_app/pages/oldest_browsers.json"));

/** @typedef {import("@mdn/browser-compat-data").Identifier} Feature */
/** @typedef {{ name: string, path: string, line: number }} Use */

/** Whether a release came no later than the oldest.
 * @param {string | false | undefined} release @param {string} oldest */
const isBy = (release, oldest) =>
  release && release.replace("≤", "").localeCompare(oldest, "en", { numeric: true }) <= 0;

/** @param {Feature | undefined} feature */
const isTooNew = (feature) =>
  feature?.__compat &&
  !OLDEST.every(([browser, oldest]) =>
    [feature.__compat.support[browser.toLowerCase()]].flat().some((support) => {
      const isPlain = !(support.flags || support.prefix || support.alternative_name);
      return isPlain && isBy(support.version_added, oldest);
    }),
  );

/** A type's name and those it inherits from. @param {ts.Type} type @returns {string[]} */
const namesOf = (type) =>
  type.isUnionOrIntersection()
    ? type.types.flatMap(namesOf)
    : [type.symbol?.name, ...((type.target ?? type).getBaseTypes() ?? []).flatMap(namesOf)];

/** MDN's entry for a name that TypeScript's own library declares.
 * @param {string} name @param {ts.Declaration} declaration @param {string[]} receivers */
function scriptFeature(name, declaration, receivers) {
  // An interface (Element), a namespace (CSS), or a constructor's variable (URL).
  const owner = ts.findAncestor(declaration.parent, (node) => Boolean(node.name));
  if (!owner) return javascript.builtins[name] ?? api[name] ?? api.Window[name];
  const key = ts.isInterfaceDeclaration(owner) ? name : `${name}_static`;
  // MDN lists a mixin's members under each interface that has them, so try the receiver's too.
  return [owner.name.text.replace(/^Readonly|Constructor$|(?<=Iterator)Object$/g, ""), ...receivers]
    .map((type) => javascript.builtins[type] ?? api[type] ?? javascript.builtins.Intl[type])
    .map((entry) => entry?.[key] ?? entry?.[name])
    .find((feature) => feature?.__compat);
}

/** Built-ins and web APIs. Syntax is left to `target` in tsconfig.json.
 * @param {string[]} paths @returns {Use[]} */
export function tooNewInScripts(paths) {
  const { options } = ts.convertCompilerOptionsFromJson(
    { ...require("../../tsconfig.json").compilerOptions, lib: undefined, target: "esnext" },
    ".",
  );
  const program = ts.createProgram(paths, { ...options, pathsBasePath: process.cwd() });
  const checker = program.getTypeChecker();
  const uses = [];
  /** @param {ts.Node} node */
  function visit(node) {
    ts.forEachChild(node, visit);
    if (!ts.isIdentifier(node)) return;
    const declaration = checker.getSymbolAtLocation(node)?.valueDeclaration;
    if (!declaration || !program.isSourceFileDefaultLibrary(declaration.getSourceFile())) return;
    const receiver = ts.isPropertyAccessExpression(node.parent) && node.parent.expression;
    const receivers = receiver ? namesOf(checker.getTypeAtLocation(receiver)) : [];
    if (!isTooNew(scriptFeature(node.text, declaration, receivers))) return;
    const file = node.getSourceFile();
    const { line } = file.getLineAndCharacterOfPosition(node.getStart());
    uses.push({ name: node.text, path: file.fileName, line: line + 1 });
  }
  for (const path of paths) visit(program.getSourceFile(path));
  return uses;
}

/** @param {postcss.ChildNode} node @returns {Generator<[string, Feature | undefined]>} */
function* styleFeatures(node) {
  if (node.type === "atrule") yield [`@${node.name}`, css["at-rules"][node.name]];
  if (node.type === "rule")
    for (const [written, name] of node.selector.matchAll(/:+([\w-]+)/g))
      yield [written, css.selectors[name]];
  if (node.type !== "decl") return;
  const property = css.properties[node.prop];
  yield [node.prop, property];
  for (const [, name, call] of node.value.matchAll(/([a-z-]+)(\(?)/g)) {
    const types = [css.types, css.types.color, css.types.image, css.types.gradient];
    const groups = call ? [property, ...types] : [property, css.types.length];
    yield [name, groups.map((group) => group?.[name]).find(Boolean)];
  }
}

/** @param {postcss.Node} node @returns {boolean} */
const isNested = ({ parent }) => Boolean(parent) && (parent.type === "rule" || isNested(parent));

/** @param {string} text @param {string} path @returns {Use[]} */
export function tooNewInStyles(text, path) {
  const uses = [];
  postcss.parse(text).walk((node) => {
    // Safari has some properties only with its prefix.
    if (node.prev()?.prop === `-webkit-${node.prop}`) return;
    const { line } = node.source.start;
    for (const [name, feature] of styleFeatures(node))
      if (isTooNew(feature)) uses.push({ name, path, line });
    // Before Safari 17.2 and Chrome 120, a nested rule is dropped if it starts with a letter.
    if (node.type === "rule" && isNested(node) && /^[a-z]/i.test(node.selector))
      uses.push({ name: "nested rule without &", path, line });
  });
  return uses;
}
