"""Jobs that models do on top of memory. Only cli/ and server/ import this package."""
