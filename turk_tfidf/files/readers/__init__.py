"""One reader a format. Each turns an opened file into pieces."""
