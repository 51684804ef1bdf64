"""memkit over HTTP."""
