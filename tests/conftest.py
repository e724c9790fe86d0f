import os

import pytest
from hypothesis import HealthCheck, settings

from inspection_app import evaluate, read_results, resources
from inspection_app.gui.launch import missing_libraries
from inspection_app.language import set_language
from tests.support import SHARED_DATA

os.environ["QT_QPA_PLATFORM"] = "offscreen"
os.environ["LANGUAGE"] = "en"
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

try:
    import PySide6.QtWidgets  # noqa: F401
except ImportError as error:
    if os.environ.get("CI"):
        raise
    NO_QT = missing_libraries(str(error))
    collect_ignore = ["gui"]
else:
    NO_QT = None


def pytest_addoption(pluginmanager):
    # pytest-qt would stop the whole run, and the other tests need no Qt.
    if NO_QT:
        pluginmanager.set_blocked("pytest-qt")


def pytest_terminal_summary(terminalreporter):
    if NO_QT:
        terminalreporter.write_line(f"The window's tests were NOT run. {NO_QT}", yellow=True)


@pytest.fixture(autouse=True)
def _english():
    yield
    set_language("en")


@pytest.fixture(scope="session")
def bridges_path():
    if not (SHARED_DATA / "bridges.csv").exists():
        pytest.skip("the real bridges are not part of the repository: ../shared/data is absent")
    return SHARED_DATA / "bridges.csv"


@pytest.fixture(scope="session")
def maryland(bridges_path):
    """The files of 2017 and 2022."""
    return [SHARED_DATA / f"maryland_{year}.csv" for year in (2017, 2022)]


@pytest.fixture(scope="session")
def bridges(bridges_path):
    return evaluate(read_results(bridges_path))


@pytest.fixture(scope="session")
def example():
    return evaluate(read_results(resources.EXAMPLE))


@pytest.fixture
def write(tmp_path):
    def written(text, name="results.csv", encoding="utf-8"):
        path = tmp_path / name
        path.write_bytes(text if isinstance(text, bytes) else text.encode(encoding))
        return path

    return written


@pytest.fixture
def run(capsys):
    """The command line: its exit status, output and errors."""
    from inspection_app.cli import main

    def ran(*arguments):
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return ran
