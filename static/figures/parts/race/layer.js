// Parameters as neurons. Two classes need one neuron; more classes have one each.

/** @typedef {{weights: number[], bias: number}} Neuron */
/** @typedef {import("#api").components["schemas"]["AnyParameters"]} Parameters a neuron, or else [class][feature] and [class] */

/** @param {{classes: string[]}} sample the reply of /points */
export const hasManyClasses = ({ classes }) => classes.length > 2;

/** @param {Parameters} parameters @returns {Neuron[]} */
export const neuronsOf = (parameters) =>
  [parameters.bias].flat().map((_, index) => neuronOf(parameters, index));

/** @param {Neuron[]} neurons @returns {Parameters} */
export const layerOf = (neurons) =>
  neurons.length === 1
    ? neurons[0]
    : { weights: neurons.map(({ weights }) => weights), bias: neurons.map(({ bias }) => bias) };

/** @param {Parameters} parameters @param {number} index @returns {Neuron} */
export const neuronOf = ({ weights, bias }, index) =>
  /** @type {Neuron} */ (
    Array.isArray(bias) ? { weights: weights[index], bias: bias[index] } : { weights, bias }
  );

/** @param {Neuron} neuron @param {number[]} inputs */
export const logitOf = ({ weights, bias }, inputs) =>
  weights.reduce((sum, weight, index) => sum + weight * inputs[index], bias);

/** The first of the largest, as the engine decides. @param {number[]} logits */
export const winnerOf = (logits) => logits.indexOf(Math.max(...logits));

/**
 * Parameters cut or filled with zeros to suit the data.
 * @param {Parameters} parameters @param {{classes: string[], features: string[]}} sample
 */
export function fitted(parameters, sample) {
  const given = neuronsOf(parameters);
  const neurons = (hasManyClasses(sample) ? sample.classes : [""]).map((_, at) => ({
    weights: sample.features.map((_, index) => given[at]?.weights[index] ?? 0),
    bias: given[at]?.bias ?? 0,
  }));
  return layerOf(neurons);
}

/** One of several neurons, less their mean, as a model file has it. @param {Parameters} layer @param {number} index @returns {Neuron} */
export function centredNeuron(layer, index) {
  const neurons = neuronsOf(layer);
  if (neurons.length === 1) return neurons[0];
  const centred = (/** @type {number[]} */ values) =>
    values[index] - values.reduce((sum, value) => sum + value) / values.length;
  return {
    weights: neurons[0].weights.map((_, at) => centred(neurons.map(({ weights }) => weights[at]))),
    bias: centred(neurons.map(({ bias }) => bias)),
  };
}
