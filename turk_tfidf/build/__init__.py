"""What installing the package does: compile the per-word modules, then derive the tables."""
