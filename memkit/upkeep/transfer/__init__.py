"""Moving facts out of a store and into one."""
