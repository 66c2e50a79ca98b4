"""The sigmoid, the losses, entropy and codes, on numbers that a request holds."""
