"""From a table to the numbers that the neuron reads: labels, encoding, scaling and the split."""
