// Works out a printed line as a reader would, to learn how many digits its numbers need.

/** @type {Record<string, (value: number) => number>} */
const PREFIXES = { "−": (value) => -value, "√": Math.sqrt };
/** @type {typeof PREFIXES} */
const FUNCTIONS = { ln: Math.log, exp: Math.exp };

/** NaN if it is not plain arithmetic. @param {string} pattern with # for each operand @param {number[]} operands */
export function evaluate(pattern, operands) {
  const tokens = [...(pattern.match(/[\d.]+(e[−+]?\d+)?|[a-z]+|\S/g) ?? [])];
  const waiting = [...operands];
  const takes = (/** @type {string} */ token) => tokens[0] === token && tokens.shift();

  /** @returns {number} */
  function atom() {
    const token = tokens.shift() ?? "?";
    if (token in FUNCTIONS) return FUNCTIONS[token](atom());
    if (token in PREFIXES) return PREFIXES[token](power());
    if (token !== "(") return Number(token === "#" ? waiting.shift() : token.replace("−", "-"));
    const value = sum();
    return takes(")") ? value : Number.NaN;
  }
  function power() {
    const value = atom();
    return takes("²") ? value ** 2 : value;
  }
  function product() {
    for (let value = power(); ; ) {
      if (takes("×")) value *= power();
      else if (takes("÷")) value /= power();
      else return value;
    }
  }
  function sum() {
    for (let value = product(); ; ) {
      if (takes("+")) value += product();
      else if (takes("−")) value -= product();
      else return value;
    }
  }
  const value = sum();
  return tokens.length ? Number.NaN : value;
}
