"""Pictures of term tables, and a corpus as one HTML page."""
