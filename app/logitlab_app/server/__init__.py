"""The HTTP server: routes made from the operations, errors, the guard and the workers."""
