"""The one answer to "which object is this?", for every table, sheet and copy that comes in.

An id is matched exactly, or nearly, or is in doubt, or is unknown. With `N1`, `007`, `12.1` and
`12.10` in the stock, a sheet's `n1` and `7` are near, and its `12.1` is in doubt.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from decimal import ROUND_DOWN, ROUND_HALF_UP, Context

import numpy as np

from inspection_app import id_questions
from inspection_app.core.arrays import Ints, Mask, Texts, in_blocks, in_text_blocks
from inspection_app.id_questions import NOT_ANSWERED, IdAnswers

UNKNOWN = -1
# Between the parts of an id of several columns. No spreadsheet makes a date or a number of it.
BETWEEN_PARTS = "_"
DAMAGED = re.compile(r"\d(?:[.,]\d+)?[eE]\+[1-9]\d")

# The patterns below work on many ids at once, each between two line breaks.
_PART_ENDS = rf"(?=[\n{BETWEEN_PARTS}])"
_LOOKALIKES = str.maketrans("АВЕКМНОРСТХУІ\xa0\u202f\t", "ABEKMHOPCTXYI   ")
# What tells no two objects apart, each with a sign that the ids may have it.
_NOISE = (
    ("'", re.compile(r"(?<=\n)'")),
    # Between digits a space stays, unless it parts thousands: "1 12" is not "11 2".
    (" ", re.compile(r"(?<!\d) +| +(?!\d)| (?=\d{3}(?: \d{3})*\n)")),
    # Not three zeros, which may be a thousand.
    *((f"{mark}0", re.compile(rf"(?<=\d)[{mark}](?:00?|0{{4,}}){_PART_ENDS}")) for mark in ".,"),
    ("\n0", re.compile(r"(?<=\n)0+(?=\w)")),
    (f"{BETWEEN_PARTS}0", re.compile(rf"(?<={BETWEEN_PARTS})0+(?=\d)")),
)
# The ids that a spreadsheet alters, each with the ids which show that a file was spared that.
_FRAGILE = tuple(
    tuple(re.compile(rf"[\n{BETWEEN_PARTS}]{it}{_PART_ENDS}") for it in pair)
    for pair in (
        (r"0\d+", r"0\d+"),
        (r"\d+[.,]\d*0", r"\d+[.,]\d+0"),
        (r"\d+[eE]\d\d?", r"\d+[eE]\d\d?"),
        (r"\d{16,99}", r"\d{15}0*[1-9]\d*"),
    )
)
_NUMBER = re.compile(r"\d{1,99}(?:[.,]\d{1,99})?(?:[eE]\+?\d\d?)?")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}([.,])\d{3}(?:\1\d{3})*")
_FIFTEEN_DIGITS = [Context(15, it) for it in (ROUND_DOWN, ROUND_HALF_UP)]
_ALL_DIGITS = Context(200)


@dataclass(frozen=True, eq=False)
class Matches:
    """Says what each written id is among the known ones."""

    # For each, the place of the first known one that it is. UNKNOWN for those in doubt, too.
    places: Ints
    # The positions of those that were matched in another spelling.
    near: Ints
    # Each id in doubt, and the known ones that it could be. A damaged one has none.
    doubts: Mapping[str, tuple[str, ...]]


def match_ids(
    known: Texts | None,
    written: Texts,
    answers: IdAnswers = NOT_ANSWERED,
    *,
    may_be_new: bool = True,
    is_intact: bool = False,
) -> Matches:
    """Return which known id each written one is. An empty id is none.

    Where ids `may_be_new`, two spellings in one table may be two objects, and so are in doubt.
    A table `is_intact` if no spreadsheet can have altered it.
    """
    known = np.empty(0, object) if known is None else known
    places, is_written = _exact(known, written)
    unknown = {*written[places == UNKNOWN].tolist()} - {""}
    alike = {} if answers.are_exact else _alike(known, unknown)
    mangled = {} if answers.are_exact or is_intact else _mangled(known[~is_written], written)
    damaged = () if answers.are_exact else _found(DAMAGED, "+", unknown)
    if not answers.are_exact:
        mangled |= _with_thousands(known, unknown)

    meant, doubts = {}, dict.fromkeys(damaged, tuple[str, ...]())
    spellings = Counter(it for ids in alike.values() for it in ids)
    taken = {*known[is_written].tolist()} if alike else set()
    for one in dict.fromkeys([*alike, *mangled]):
        own = alike.get(one, []) if one in unknown else [one]
        candidates = tuple(dict.fromkeys([*mangled.get(one, ()), *own]))
        is_shared = may_be_new and any(spellings[it] > 1 or it in taken for it in own)
        if len(candidates) == len(own) == 1 and not is_shared:
            meant[one] = own[0]
        elif one not in doubts:
            doubts[one] = candidates
    for one in answers.meant.keys() & (unknown | doubts.keys()):
        meant[one] = answers.meant[one]
        doubts.pop(one, None)
    return _settled(known, written, places, meant, doubts)


def _settled(
    known: Texts,
    written: Texts,
    places: Ints,
    meant: Mapping[str, str],
    doubts: Mapping[str, tuple[str, ...]],
) -> Matches:
    """Return the exact matches, with the ids that mean another moved, and those in doubt out."""
    if not (meant or doubts):
        return Matches(places, places[:0], {})
    ids = written.tolist()
    respelled = np.array(["" if it in doubts else meant.get(it, it) for it in ids], object)
    places = _exact(known, respelled)[0]
    near = np.flatnonzero((respelled != written) & (respelled != ""))
    for at in near[places[near] == UNKNOWN][:1]:
        raise id_questions.no_such_id(written[at], respelled[at])
    return Matches(places, near, {it: doubts[it] for it in ids if it in doubts})


def _exact(known: Texts, written: Texts) -> tuple[Ints, Mask]:
    """Return each written id's first place among the known, and which of those are written.

    Sorting hashes is twice as quick as a dictionary of a million texts, and frees Python's lock.
    """
    places, is_written = np.full(len(written), UNKNOWN), np.zeros(len(known), np.bool_)
    if not len(known):
        return places, is_written
    ours, theirs = _hashes(known), _hashes(written)
    ranked, asked = np.argsort(ours), np.argsort(theirs)
    ours = ours[ranked]
    is_start = np.append(True, ours[1:] != ours[:-1])
    first = np.minimum.reduceat(ranked, np.flatnonzero(is_start))[is_start.cumsum() - 1]
    at = np.searchsorted(ours, theirs[asked]).clip(max=len(known) - 1)
    places[asked] = np.where(ours[at] == theirs[asked], first[at], UNKNOWN)
    is_same = in_blocks(lambda it: known[places[it]] == written[it], len(written))
    places[~is_same | (theirs == hash(""))] = UNKNOWN
    is_written[places[places != UNKNOWN]] = True
    is_written[ranked] = is_written[first]
    return places, is_written


def _hashes(ids: Texts) -> Ints:
    return in_blocks(lambda it: np.fromiter(map(hash, ids[it]), np.int64), len(ids))


def _alike(known: Texts, unknown: set[str]) -> dict[str, list[str]]:
    """Return, for each unknown id that has any, the known ones that differ only in spelling."""
    found: defaultdict[str, list[str]] = defaultdict(list)
    ids = np.array([*unknown], object)
    keys = [key for _, block in in_text_blocks(ids) for key in _keys(block)]
    wanted = {*keys} - {""}
    for _, block in in_text_blocks(known) if wanted else ():
        if not wanted.isdisjoint(own := _keys(block)):
            for key, one in zip(own, block.tolist(), strict=True):
                if key in wanted and one not in found[key]:
                    found[key].append(one)
    pairs = zip(ids.tolist(), keys, strict=True) if found else ()
    return {one: found[key] for one, key in pairs if key in found}


def _keys(ids: Texts) -> list[str]:
    """Return each id in the one spelling that it shares with those near to it."""
    text = as_lines(ids).upper().translate(_LOOKALIKES)
    for sign, noise in _NOISE:
        if sign in text:
            text = noise.sub("", text)
    return text[1:-1].split("\n")


def _mangled(unwritten: Texts, written: Texts) -> dict[str, list[str]]:
    """Return, for each written id that has any, the ids of which a spreadsheet could make it."""
    by_value: defaultdict[tuple[object, ...], list[str]] = defaultdict(list)
    texts = [as_lines(block) for _, block in in_text_blocks(unwritten)]
    for fragile, spared in _FRAGILE:
        ids = [_id_at(text, it.end()) for text in texts for it in fragile.finditer(text)]
        if ids and not any(spared.search(as_lines(it)) for _, it in in_text_blocks(written)):
            for one in ids:
                for value in {_value(one, it) for it in _FIFTEEN_DIGITS}:
                    by_value[value].append(one)
    values = ((it, _value(it, _ALL_DIGITS)) for it in ({*written.tolist()} if by_value else ()))
    return {it: by_value[value] for it, value in values if value in by_value}


def _with_thousands(known: Texts, unknown: set[str]) -> dict[str, list[str]]:
    """Return the known ids that an unknown one such as "2,000" could be: 2000, or 2."""
    readings = {
        it: {re.sub("[.,]", "", it), re.sub("[.,]000$", "", it)}
        for it in _found(_THOUSANDS, ".,", unknown)
    }
    alike = _alike(known, {it for own in readings.values() for it in own})
    found = {
        one: sorted({it for each in own for it in alike.get(each, ())})
        for one, own in readings.items()
    }
    return {one: ids for one, ids in found.items() if ids}


def _found(pattern: re.Pattern[str], signs: str, ids: set[str]) -> Iterator[str]:
    """Yield the ids that fit a pattern, which takes one of these signs."""
    text = "".join(ids)
    return filter(pattern.fullmatch, ids if any(it in text for it in signs) else ())


def _value(one: str, digits: Context) -> tuple[object, ...]:
    """Return an id's parts, with each that is a number rounded to so many digits."""
    return tuple(
        digits.create_decimal(it.replace(",", ".")) if _NUMBER.fullmatch(it) else it
        for it in one.split(BETWEEN_PARTS)
    )


def _id_at(text: str, place: int) -> str:
    return text[text.rindex("\n", 0, place) + 1 : text.index("\n", place)]


def as_lines(ids: Texts) -> str:
    """Return the ids as one text, each between two line breaks."""
    text = "\n".join(ids.tolist())
    if text.count("\n") >= len(ids):
        text = "\n".join(it.replace("\n", " ") for it in ids.tolist())
    return f"\n{text}\n"
