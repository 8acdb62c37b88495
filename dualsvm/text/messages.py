r"""A message is a whole sentence with named fields. It is translated and typeset when it is shown.

    msg(r"Point %(n)s is a [[support vector]], since $%(name)s > 0$.", n=3, name=alpha_3)

LaTeX, with the macros of `standard`, stands between dollar signs. `[[term]]` or
`[[term|other words]]` opens that term's definition. A field is a message, a formula, a number,
or a user's text, which stays text.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise
from numbers import Integral
from typing import Any

from markupsafe import Markup, escape

from dualsvm.text.catalogues import ENGLISH, catalogue
from dualsvm.text.formulas import Formula, number
from dualsvm.text.standard import standard

_CLOSING = ".,;:?!)。，、；：？！）」"
_PARTS = re.compile(r"\$(?P<latex>[^$]+)\$|%\((?P<field>\w+)\)s|\[\[(?P<term>.+?)\]\]")
_NEEDS_NO_SPACE = re.compile("[\u3400-\u9fff]{2}|[\u3001-\u303f\uff01-\uff1f]")


@dataclass
class Reader:
    language: str
    terms_met: set[str] = field(default_factory=set)


_reader: ContextVar[Reader | None] = ContextVar("reader", default=None)


@contextmanager
def reading_in(language: str) -> Iterator[None]:
    """Render messages in this language. Outside such a block they are in English."""
    token = _reader.set(Reader(language))
    try:
        yield
    finally:
        _reader.reset(token)


def language() -> str:
    return (_reader.get() or Reader(ENGLISH)).language


@dataclass(frozen=True)
class Message:
    """htpy draws one as HTML, and `str` gives it as plain text. Make one with `msg` or `plural`."""

    id: str
    fields: Mapping[str, Any] = field(default_factory=dict, hash=False)
    plural_id: str = ""

    def __str__(self) -> str:
        return "".join(map(str, self._parts()))

    def __html__(self) -> Markup:
        parts = [part for part in self._parts() if part != ""]
        for at, (part, words) in enumerate(pairwise(parts)):
            if isinstance(part, Formula) and isinstance(words, str) and words[0] in _CLOSING:
                parts[at : at + 2] = part.followed_by(words[0]), words[1:]
        return Markup("").join(parts)

    @property
    def latex(self) -> str:
        """The sentence as it would stand in a LaTeX document."""
        return "".join(map(as_latex, self._parts()))

    def _parts(self) -> Iterator[Any]:
        return self._filled() if language() == ENGLISH else _closed_up(self._filled())

    def _filled(self) -> Iterator[Any]:
        translations = catalogue(language())
        if self.plural_id:
            template = translations.ngettext(self.id, self.plural_id, self.fields["count"])
        else:
            template = translations.gettext(self.id)
        for kind, text in parse(template):
            if kind == "latex":
                yield standard(text, **self.fields)
            elif kind == "field":
                value = _shown(self.fields[text])
                yield from value._filled() if isinstance(value, Message) else [value]
            elif kind == "term":
                name, _, words = text.partition("|")
                yield _Term(name, words or name)
            else:
                yield text


@lru_cache(maxsize=4096)
def parse(template: str) -> tuple[tuple[str, str], ...]:
    """Split a template into its words, latex, fields and terms."""
    parts, end = [], 0
    for match in _PARTS.finditer(template):
        kind = str(match.lastgroup)
        parts += [*_words(template[end : match.start()]), (kind, match[kind])]
        end = match.end()
    return (*parts, *_words(template[end:]))


def _words(text: str) -> list[tuple[str, str]]:
    """A space at either end stands alone, so that `_closed_up` can drop it."""
    return [("words", piece) for piece in re.split("(^ | $)", text) if piece]


def _closed_up(filled: Iterable[Any]) -> Iterator[Any]:
    """Drop a space beside a field if it lands between Chinese characters or by their punctuation.

    A translator cannot know whether a field will end in a digit, which does need the space.
    """
    parts = list(filled)
    texts = ["", *("x" if isinstance(part, Formula) else str(part) for part in parts), ""]
    for part, before, text, after in zip(parts, texts, texts[1:], texts[2:], strict=False):
        if text != " " or not _NEEDS_NO_SPACE.search(before[-1:] + after[:1]):
            yield part


def _shown(value: Any) -> Any:
    if isinstance(value, Message | Formula | str):
        return value
    if isinstance(value, Integral) and 0 <= int(value) < 10**12:
        return f"{int(value):,}"
    return number(value)


def as_latex(part: object) -> str:
    if isinstance(part, Formula):
        return f"${part.latex.strip()}$"  # Markdown allows no space beside a dollar
    if isinstance(part, Message):
        return part.latex
    return unicodedata.normalize("NFC", str(part)).translate(_LATEX_ESCAPES)


_LATEX_ESCAPES = str.maketrans(
    {sign: f"\\{sign}" for sign in "#$%&_{}"}
    | {sign: f"\\{sign}{{}}" for sign in "^~`"}
    | {sign: f"${sign}$" for sign in "<>|"}  # LaTeX's text font has ¡, ¿ and — in their places
    | {"\\": r"\textbackslash{}", "○": r"$\circ$", "×": r"$\times$"}
)


@dataclass(frozen=True)
class _Term:
    name: str  # in English, as the glossary and the slides have it
    words: str

    def __str__(self) -> str:
        return self.words

    def __html__(self) -> Markup:
        reader, words = _reader.get(), escape(self.words)
        is_translated = not self.words.isascii() and self.name not in self.words
        if reader and is_translated and self.name not in reader.terms_met:
            reader.terms_met.add(self.name)
            words = Markup('{}<span lang="en">（{}）</span>').format(words, self.name)
        term = (
            '<a class="term" role="button" tabindex="0" data-event="define" data-name="{}">{}</a>'
        )
        return Markup(term).format(self.name, words)


def msg(template: str, /, **fields: Any) -> Message:
    return Message(template, fields)


def plural(one: str, many: str, count: int, /, **fields: Any) -> Message:
    """Choose the form that suits `count`, which is also a field."""
    return Message(one, fields | {"count": int(count)}, many)


def listed(items: Sequence[Any], most: int = 10) -> Message:
    """Write “a, b and c”, counting what is past the first few."""
    shown = list(items[:most])
    if len(items) > most:
        shown[-1] = msg("%(count)s more", count=len(items) - most + 1)
    *leading, last = shown
    if not leading:
        return Message("%(only)s", {"only": last})
    start = leading[0]
    for item in leading[1:]:
        start = msg("%(items)s, %(item)s", items=start, item=item)
    return msg("%(items)s and %(item)s", items=start, item=last)


def point_names(indices: Iterable[int], most: int = 6) -> Message:
    """Write “point 3” or “points 1, 2 and 4”, numbered from 1 as the pages do."""
    names = [str(index + 1) for index in indices]
    if not names:
        return msg("no points")
    return plural("point %(list)s", "points %(list)s", len(names), list=listed(names, most))


def paragraph(*sentences: Message | None) -> Message:
    """Put whole sentences one after another, leaving out each None."""
    first, *others = filter(None, sentences)
    for sentence in others:
        first = msg("%(sentence)s %(next)s", sentence=first, next=sentence)
    return first
