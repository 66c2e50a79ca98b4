"""Light requests are answered at once; heavy ones queue for a process of their own."""
