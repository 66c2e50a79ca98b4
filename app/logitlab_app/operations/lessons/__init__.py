"""The glossary, and a class's results."""
