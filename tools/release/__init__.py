"""What is asked of the release, and how its answers are read."""
