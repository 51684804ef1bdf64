"""Recall by meaning. Only `service` is imported where no embedder is in use."""
