"""Helpers for tests, benchmarks and documentation. They are not part of the product."""
