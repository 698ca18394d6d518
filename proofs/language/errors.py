"""What can go wrong when a statement is read or evaluated."""


class InputError(Exception):
    """Bad input. The message names the cause and the place, and is fit to show as it is."""

    def _render_traceback_(self) -> list[str]:
        """For IPython, which would bury the message under the frames of the parser."""
        return [f"{type(self).__name__}: {self}"]


class SortError(InputError):
    """An operator was given an argument of the wrong sort."""


class Undefined(Exception):
    """The term has no value at this point: a division by zero, an empty max."""


class Unknown(Exception):
    """The term may well have a value, but the evaluator cannot compute it."""
