"""Pictures of term tables, and the HTML of a report."""
