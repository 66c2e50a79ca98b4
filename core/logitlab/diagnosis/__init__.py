"""Why a loss is NaN: formulas and libraries, run in a chosen float type."""
