"""The one exception that is meant for users."""


class LongballError(Exception):
    """A problem the user can fix. The message names the cause and is shown as it is."""
