"""One module a format. `formats.py` lists them, and says what each must have."""
