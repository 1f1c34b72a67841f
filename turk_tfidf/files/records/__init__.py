"""From rows and objects, whatever file they come from, to documents."""
