"""The same as the `inspection-app` command."""

from inspection_app.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
