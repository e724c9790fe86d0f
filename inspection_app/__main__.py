from inspection_app.cli import run

run()
