"""What is worked out from fits: evaluations, odds ratios, cross-validation and surfaces."""
