"""The `executable` fixture: an up-to-date dist/memkit."""
