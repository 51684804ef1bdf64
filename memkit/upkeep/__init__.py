"""Looking after a store: consolidation, timers, files in and out, health."""
