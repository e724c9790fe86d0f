"""An option as the user would type it in a shell."""

import re
import shlex


def option(flag: str, value: str) -> str:
    """Return an option and its value as the user would type them in a shell."""
    return f"{flag}{'=' if value.startswith('-') else ' '}{shell_word(value)}"


def shell_word(text: str) -> str:
    if text and all(letter.isalnum() or letter in "=_.-,/:" for letter in text):
        return text
    # Double quotes work in Windows' shells too, but leave these characters active in others.
    return shlex.quote(text) if set(text) & set('"$`!\\') else f'"{text}"'


def for_cmd(line: str) -> str:
    """Requote a line of `shell_word`s for cmd.exe. It has no single quotes, and expands %NAME%."""

    def enclosed(text: str) -> str:
        # A backslash is special only before a quote.
        escaped = re.sub(r'(\\*)("|\Z)', r"\1\1\2\2", text)
        return f'"{escaped}"' if text else ""

    def requoted(found: re.Match[str]) -> str:
        (text,) = shlex.split(found[0])
        pieces = text.split("%") if line.count("%") > 1 else [text]
        return "^%".join(map(enclosed, pieces)) or '""'

    return re.sub(r"""(?:'[^']*'|"[^"]*")+""", requoted, line)
