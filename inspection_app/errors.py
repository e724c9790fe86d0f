"""The one error that users are meant to see."""

from inspection_app.language import tr


class InputError(ValueError):
    """Refuses a file or a setting that cannot be used. `message` names the cause in plain words.

    `options` are the command-line options that would resolve it; the window asks instead.
    """

    def __init__(self, message: str, *options: str) -> None:
        super().__init__(message)
        self.message = message
        self.options = options

    def __str__(self) -> str:
        if not self.options:
            return self.message
        return "\n  ".join([f"{self.message}\n{tr('Options that resolve this:')}", *self.options])
