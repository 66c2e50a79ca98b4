"""Fitting the neuron: the objective, the optimisers, a run and its report."""
