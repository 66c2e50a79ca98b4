"""Reading users' tables in stages: bytes → typed cells (`formats`) → `layout` → `columns`."""
