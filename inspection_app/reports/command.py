"""The command that gives a report's numbers again."""

from collections.abc import Iterator

from inspection_app.content.blocks import Prose, Text, prose
from inspection_app.content.settings import SETTINGS, flag_of
from inspection_app.core.evaluation import Evaluation
from inspection_app.core.settings import Settings
from inspection_app.language import tr
from inspection_app.storage import PROJECT_SUFFIX
from inspection_app.storage.cost_file import written_costs
from inspection_app.typed_options import for_cmd, option, shell_word
from inspection_app.version import __version__

# The kinds of source that an option of the same name brings in.
_JOINED = ("truth", "attributes")


def reproduction(evaluation: Evaluation) -> Prose:
    if _has_files(evaluation):
        lead = tr(
            "With Inspection App {version}, this command gives the same numbers in the folder "
            "that holds the files above.",
            version=__version__,
        )
    else:
        lead = tr(
            "The data did not come from one folder of files, so keep with this report a saved "
            "project that holds all the tables above. With Inspection App {version}, this command "
            "gives the same numbers from it.",
            version=__version__,
        )
    line = command(evaluation)
    lines: list[Text | str] = [Text(line, "equation")]
    if (for_windows := for_cmd(line)) != line:
        lines = [
            tr("In the Windows command prompt (cmd.exe):"),
            Text(for_windows, "equation"),
            tr("In a Linux or macOS shell:"),
            *lines,
        ]
    return prose(Text(tr("To reproduce"), "heading"), lead, *lines)


def command(evaluation: Evaluation) -> str:
    results, settings = evaluation.results, evaluation.settings
    words = ["inspection-app evaluate"]
    if _has_files(evaluation):
        for source in results.sources:
            name = f"./{source.name}" if source.name.startswith("-") else source.name
            words.append(
                option(f"--{source.kind}", name) if source.kind in _JOINED else shell_word(name)
            )
        words += results.survey.options
    else:
        words.append(f"PROJECT{PROJECT_SUFFIX}")
    if evaluation.study and evaluation.study.latest:
        words.append(option("--on-survey", results.survey.name))
    return " ".join([*words, *_setting_options(settings), "--json"])


def _setting_options(settings: Settings) -> Iterator[str]:
    """Yield an option for each setting that has a value."""
    for name, setting in SETTINGS.items():
        value, flag = getattr(settings, name), flag_of(name)
        if setting.kind == "texts":
            yield from (option(flag, it) for it in value)
        elif setting.kind == "list":
            yield option(flag, ",".join(value))
        elif setting.kind == "costs":
            if not settings.has_placeholder_costs:
                yield option("--cost-rows", "/".join(map(",".join, written_costs(settings))))
        elif value not in (None, "") and (setting.kind, value) != ("selected", "unknown"):
            yield option(flag, _unmistakable(value) if setting.kind == "amount" else str(value))


def _unmistakable(value: float | str) -> str:
    """Return an amount as text that can be read in only one way.

    1.125 could be taken for 1,125 where a point parts thousands, and 1.1250 cannot.
    """
    text = str(value)
    return f"{text}0" if isinstance(value, float) and text[-4:-3] == "." else text


def _has_files(evaluation: Evaluation) -> bool:
    """Return whether all the data is in files that could lie in one folder."""
    sources = evaluation.results.sources
    if evaluation.results.survey.baselines or (evaluation.study and evaluation.study.corrections):
        return False  # those scores and grades are in no file
    if evaluation.study and evaluation.study.latest:
        return False  # the surveys' names, order and answers are in no file
    if evaluation.results.next_survey and evaluation.settings.selected == "unknown":
        return False  # its scores take part in judging how the objects were chosen
    names_differ = len({it.name for it in sources}) == len({(it.name, it.sha256) for it in sources})
    return names_differ and all(it.sha256 and it.kind not in ("pasted", "added") for it in sources)
