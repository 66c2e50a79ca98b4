// Pasted numbers, read as columns. What could mean two things is refused with a RangeError.

import { t } from "../../shared/ui/i18n.js";
import { parseNumber, shortened } from "../../shared/ui/numbers.js";

/** @typedef {{names: string[] | null, values: string[]}} Column */
/** @typedef {{name: string | null, values: string[]}} Entry a name and the numbers after it */

const CALL =
  /^(?:\w+\.)*(?:array|asarray|tensor|constant|series|counter|dict|list|c)\s*(\(.*\))$/is;
const KEYWORD = /,\s*(?:dtype|device|requires_grad|grad_fn)=.*(?=\)$)/s;
const BRACKETS = /^(?:\[(.*)\]|\((.*)\)|\{(.*)\})$/s;
const PAIR = /\s*("[^"]*"|'[^']*'|[^:=]+)\s*[:=]\s*((?:[^\s,;]|,(?=\d+%?(?:[\s,;]|$)))+)\s*[,;]?/gy;
// pandas prints a Series between its index's name, if it has one, and its type.
const SERIES = /^(?:[^\d\n]+\n)?(.*)\n(?:Name: [^\n]*, )?dtype: \w+$/s;
const WITH_COMMA = /^(?:\d+,\d+%?|\d{1,3}(?:,\d{3})+(?:\.\d+)?)$/;
const MISTYPED_NUMBER = /^(?:[Oo\d]*\.+[Oo\d]|\d+[OolI]+\d*%?$|[[(])/;
const VALUE_HEADING =
  /^(?:[pqn%]|(?:count|value|weight|share|total|time)s?|(?:prob|freq|percent)[a-z]*|값|확률|횟수|개수|빈도|도수|비율)$/i;

const isNumber = (/** @type {string} */ word) =>
  WITH_COMMA.test(word) || !Number.isNaN(parseNumber(word));
const unquoted = (/** @type {string} */ name) => name.trim().replace(/^(["'])(.*)\1$/, "$2");
/** Like a die's faces or a table's row numbers. @param {string[]} words */
const countUp = (words) =>
  words.length > 1 && words.every((word, row) => word === String(Number(words[0]) + row));

/** @param {string} word */
const notANumber = (word) =>
  new RangeError(t("“{value}” is not a number.", { value: shortened(word, 30) }));
const unclearLayout = () =>
  new RangeError(
    t(
      "It is not clear which are names and which are values. Write one “name: value” on each line.",
    ),
  );

/** The first name that comes twice. @param {string[]} names */
export function repeatedIn(names) {
  const seen = new Set();
  return names.find((name) => seen.size === seen.add(name).size);
}

/** @param {string} name */
export const repeatedName = (name) =>
  t("Two outcomes are called “{name}”. Give each its own name.", { name: shortened(name, 30) });

/** What is inside `p = np.array([…])` and the like, as one line. @param {string} text */
function unwrapped(text) {
  const value = text.replace(/^\w+\s*(?:=|<-)\s*(?=[\w.]*[[({])/, "");
  let inner = value.match(CALL)?.[1].replace(KEYWORD, "") ?? value;
  if (!BRACKETS.test(inner)) return text;
  for (let depth = 0; depth < 4; depth += 1) inner = inner.replace(BRACKETS, "$1$2$3").trim();
  return inner.replace(/\s+/g, " ").replace(/("[^"]*"|'[^']*')|,/g, (_, quoted) => quoted ?? ", ");
}

/** @param {string} line @param {boolean} isCsv whether every comma parts two cells */
function cellsOf(line, isCsv) {
  if (line.includes("\t")) return line.split("\t").map((cell) => cell.trim());
  return (line.match(/"[^"]*"|[^\s;]+/g) ?? [])
    .map((word) => word.replace(/^,|,$/g, ""))
    .filter(Boolean)
    .flatMap((word) =>
      word[0] === '"' || (WITH_COMMA.test(word) && !isCsv) ? word : word.split(","),
    );
}

/** @param {string} line @param {boolean} isCsv @returns {Entry[]} */
function entriesOf(line, isCsv) {
  const pairs = [...line.matchAll(PAIR)];
  if (pairs.length > 0 && pairs.map(([whole]) => whole).join("") === line)
    return pairs.map(([, name, value]) => ({ name: unquoted(name), values: [value] }));
  /** @type {Entry[]} */
  const entries = [];
  let words = [];
  for (const cell of cellsOf(line, isCsv)) {
    if (!isNumber(cell)) {
      if (cell === "" || MISTYPED_NUMBER.test(cell)) throw notANumber(cell);
      words.push(cell);
      continue;
    }
    if (words.length > 0 || entries.length === 0) {
      const name = words.length > 0 ? unquoted(words.join(" ").replace(/\s*[:=]$/, "")) : null;
      entries.push({ name, values: [] });
    }
    entries[entries.length - 1].values.push(cell);
    words = [];
  }
  if (words.length > 0) throw notANumber(words[0]);
  return entries;
}

/** Lines of numbers alone are one list, unless they line up as a table.
 * @param {Entry[]} entries @param {number} most columns @param {boolean} isNamed by its first column @returns {Entry[]} */
function arranged(entries, most, isNamed) {
  const width = entries[0].values.length;
  const isTable = entries.length > 1 && entries.every(({ values }) => values.length === width);
  const firsts = entries.map(({ values }) => values[0]);
  if (width > 1 && (isNamed || countUp(firsts)))
    return entries.map(({ values: [name, ...values] }) => ({ name, values }));
  if (isTable) return entries;
  if (entries.length > 1 && width > 1 && width <= most + 1) throw unclearLayout();
  return entries.flatMap(({ values }) => values.map((value) => ({ name: null, values: [value] })));
}

/** The values with decimal points, if all are numbers. @param {string[]} values @param {boolean} isNamed */
function checked(values, isNamed) {
  const withComma = values.filter((value) => value.includes(","));
  const isCommaDecimal =
    values.length > 1 &&
    withComma.every((value) => /^\d+,\d+%?$/.test(value)) &&
    withComma.some((value) => /^0,|%$/.test(value) || (isNamed && !/,\d{3}$/.test(value))) &&
    (isNamed || !countUp(withComma.map((value) => value.split(",")[0])));
  if (withComma.length > 0 && !isCommaDecimal) {
    throw new RangeError(
      t(
        "The comma in “{value}” could mark decimals, thousands or two values. Write decimals with a point, and no thousands mark.",
        { value: shortened(withComma[0], 30) },
      ),
    );
  }
  return values.map((value) => {
    const text = value.replace(",", ".");
    // A leading 0 is the tail of a number such as “1 000”.
    if (!Number.isFinite(parseNumber(text)) || /^0\d/.test(text)) throw notANumber(value);
    return text;
  });
}

/** @param {string} text @param {number} most how many columns of values the page has @returns {Column[]} */
export function readNumbers(text, most) {
  const whole = text.normalize("NFC").trim();
  const series = whole.match(SERIES)?.[1];
  const lines = (series ?? unwrapped(whole))
    .split(/\r\n?|\n/)
    .map((line) =>
      line
        .trim()
        .replace(/(?<=\d) *\/ *(?=\d)/g, "/")
        .replace(/(?<=\d) +%/g, "%"),
    )
    .filter(Boolean);
  const top = cellsOf(lines[0] ?? "", true);
  const headings = top.filter((cell) => VALUE_HEADING.test(cell));
  const hasHeadings =
    lines.length > 1 && !top.some(isNumber) && headings.includes(top[top.length - 1]);
  // Unknown headings are not skipped, because they may be a row whose value is mistyped.
  if (!hasHeadings && !/\p{N}/u.test(lines[0] ?? "") && /\d/.test(lines[1] ?? "")) {
    throw new RangeError(
      t("The first line, “{line}”, has no number. If it holds headings, leave it out.", {
        line: shortened(lines[0].replaceAll("\t", " "), 30),
      }),
    );
  }
  const isCsv = hasHeadings
    ? lines[0].includes(",")
    : lines.length === 1 && /^(?!0,\d+$)(?!.*,0\d)\S+$/.test(lines[0]);
  let entries = lines.slice(hasHeadings ? 1 : 0).flatMap((line) => entriesOf(line, isCsv));
  if (entries.length === 0) throw notANumber(text.trim());
  if (entries.every(({ name }) => name === null))
    entries = arranged(
      entries,
      most,
      Boolean(series) || (hasHeadings && !headings.includes(top[0])),
    );

  const names = entries.flatMap(({ name }) => name ?? []);
  const width = entries[0].values.length;
  const isNamed = names.length > 0;
  // One name and one value is more often a slip, or the ratio 3:1, than a distribution.
  const isLone = entries.length === 1 && isNamed && (isNumber(names[0]) || !/[:=]/.test(text));
  if (isNamed && names.length < entries.length) throw notANumber(names[0]);
  if (isLone || entries.some(({ values }) => values.length !== width)) throw unclearLayout();
  if (width > most) {
    throw new RangeError(
      t("These are {count} columns of values, and there is room for {most}.", {
        count: width,
        most,
      }),
    );
  }
  const repeated = repeatedIn(names);
  if (repeated !== undefined) throw new RangeError(repeatedName(repeated));
  const columns = entries[0].values.map((_, column) => ({
    names: isNamed ? names : null,
    values: checked(
      entries.map(({ values }) => values[column]),
      isNamed,
    ),
  }));
  return hasHeadings && /^qp$/i.test(headings.join("")) ? columns.reverse() : columns;
}
