"""Long counts: shared among threads or a cluster, and resumed from a checkpoint."""
