// Works out a printed line as a reader would, to learn how many digits its numbers need.

/** @type {Record<string, (value: number) => number>} */
const PREFIXES = { "−": (value) => -value, "√": Math.sqrt };
/** @type {Record<string, (...values: number[]) => number>} */
const FUNCTIONS = {
  ln: Math.log,
  exp: Math.exp,
  sqrt: Math.sqrt,
  abs: Math.abs,
  sign: Math.sign,
  tanh: Math.tanh,
  max: Math.max,
  min: Math.min,
  step: (value) => (1 + Math.sign(value)) / 2,
  softplus: (value) => Math.max(0, value) + Math.log1p(Math.exp(-Math.abs(value))),
  σ: (value) => 1 / (1 + Math.exp(-value)),
};

/** NaN if it is not plain arithmetic. @param {string} pattern with # for each operand @param {number[]} operands */
export function evaluate(pattern, operands) {
  const tokens = [...(pattern.match(/[\d.]+(e[−+]?\d+)?|[a-z]+|\S/g) ?? [])];
  const waiting = [...operands];
  const takes = (/** @type {string} */ token) => tokens[0] === token && tokens.shift();

  /** @returns {number} */
  function atom() {
    const token = tokens.shift() ?? "?";
    if (token in FUNCTIONS) return takes("(") ? FUNCTIONS[token](...enclosed()) : Number.NaN;
    if (token in PREFIXES) return PREFIXES[token](power());
    if (token === "[") return truth();
    if (token !== "(") return Number(token === "#" ? waiting.shift() : token.replace("−", "-"));
    return enclosed()[0];
  }
  /** A comparison in square brackets is 1 if it holds. */
  function truth() {
    const [left, sign, right] = [sum(), tokens.shift(), sum()];
    return takes("]") ? Number(sign === "<" ? left < right : left > right) : Number.NaN;
  }
  /** What stands between commas, up to the closing bracket. */
  function enclosed() {
    const values = [sum()];
    while (takes(",")) values.push(sum());
    return takes(")") ? values : [Number.NaN];
  }
  function power() {
    const value = atom();
    if (takes("^")) return value ** atom();
    return takes("²") ? value ** 2 : value;
  }
  function product() {
    for (let value = power(); ; ) {
      if (takes("×")) value *= power();
      else if (takes("÷") || takes("/")) value /= power();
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
