"""Light requests are answered at once. Brief and heavy ones each queue for worker processes."""
