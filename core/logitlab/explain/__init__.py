"""Training put into words and code: one step in full, a script, and which sentence is true."""
