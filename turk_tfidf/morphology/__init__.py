"""From a written word to its readings, and from readings to one choice."""
