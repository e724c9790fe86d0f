import json
import re
import string

import pytest

from inspection_app.cli.arguments import parse
from inspection_app.content.numbers import Number, amount, percent
from inspection_app.language import set_language, system_language, tr, trn
from tests.support import CASES, CLEAN
from tools.update_translations import messages_in_source, translations, untranslated


def placeholders(text):
    return {name for _, name, _, _ in string.Formatter().parse(text) if name is not None}


def test_every_message_is_translated_and_none_is_left_over():
    catalogue = translations()
    assert {it.id for it in messages_in_source() if it.id} == {it.id for it in catalogue if it.id}
    assert untranslated(catalogue) == []
    assert not [it.id for it in catalogue if it.id and it.fuzzy]


def test_translations_keep_their_named_placeholders():
    for message in (it for it in translations() if it.id):
        english = message.id[1] if message.pluralizable else message.id
        forms = message.string if message.pluralizable else [message.string]
        assert len(forms) == (3 if message.pluralizable else 1)
        assert all(name.isidentifier() for name in placeholders(english))
        assert [placeholders(form) for form in forms] == [placeholders(english)] * len(forms), (
            english
        )


def test_ukrainian_grades_plurals_and_decimal_commas():
    set_language("uk")
    grades = ("normal", "satisfactory", "unfit for normal operation", "emergency")
    assert [*map(tr, grades)] == [
        "нормальний",
        "задовільний",
        "непридатний до нормальної експлуатації",
        "аварійний",
    ]
    endings = [trn("{n} invalid row", "{n} invalid rows", n).split()[-1] for n in (1, 3, 11, 21)]
    assert endings == ["рядок", "рядки", "рядків", "рядок"]
    assert (str(Number(0.9468)), amount(28522), percent(0.8523)) == (
        "0,947",
        "28\xa0522",
        "85,2\xa0%",
    )


def test_a_figure_is_not_rounded_to_none_or_all():
    assert [percent(it).split("\xa0")[0] for it in (0, 1e-5, 0.99999, 1, None)] == [
        "0",
        "<0.1",
        ">99.9",
        "100",
        "—",
    ]


@pytest.mark.parametrize(
    ("name", "language"), [("uk_UA.UTF-8", "uk"), ("en_GB", "en"), ("de", "en")]
)
def test_the_system_language_is_followed(name, language, monkeypatch):
    monkeypatch.setenv("LANGUAGE", name)
    assert system_language() == language


def test_messages_change_with_the_language_and_the_json_does_not(run):
    english, ukrainian = (
        json.loads(run("evaluate", CLEAN, "--json", "--lang", it)[1]) for it in ("en", "uk")
    )
    assert english.pop("notices") != ukrainian.pop("notices")
    assert english == ukrainian
    assert (
        "рядок 7"
        in run("evaluate", CASES / "refusals" / "negative_probability.csv", "--lang", "uk")[2]
    )


@pytest.mark.parametrize(
    "arguments",
    [
        ["evaluate", "--help"],
        ["evaluate", "--no-such"],
        ["evaluate", "--tolerance"],
        ["evaluate", "--json=1"],
        ["evaluate", "--selected", "1"],
        ["evaluate", "--chosen-among", "1.5"],
        ["report"],
    ],
)
def test_the_parsers_own_messages_are_translated(arguments, capsys):
    def printed(language):
        with pytest.raises(SystemExit):
            parse(["--lang", language, *arguments])
        return "".join(capsys.readouterr())

    english = (
        r"usage:|options:|error:|argument|invalid (choice|int)|expected|show this|show program"
    )
    assert re.search(english, printed("en"))
    assert printed("uk").startswith("використання: inspection-app")
    assert not re.search(english, printed("uk"))
