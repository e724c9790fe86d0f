"""The same as the `inspection-app` command."""

from inspection_app.cli import run

if __name__ == "__main__":
    run()
