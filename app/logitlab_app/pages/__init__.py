"""What a browser loads: pages, formulas and static files."""
