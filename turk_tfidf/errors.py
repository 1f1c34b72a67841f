"""The error that users can mend themselves."""


class InputError(ValueError):
    """Bad input or options. The message names the place, the cause and the way out."""
