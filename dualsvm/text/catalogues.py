"""The gettext catalogues. A language is one file, `locale/<language>.po`."""

import io
import re
from collections.abc import Iterable
from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path

ENGLISH = "en"
FOLDER = Path(__file__).parent / "locale"
LANGUAGES = (ENGLISH, *sorted(path.stem for path in FOLDER.glob("*.po")))


@cache
def catalogue(language: str) -> NullTranslations:
    if language == ENGLISH:
        return NullTranslations()
    from babel.messages import mofile, pofile  # English, and so the library, needs none of Babel

    compiled = io.BytesIO()
    with (FOLDER / f"{language}.po").open("rb") as source:
        mofile.write_mo(compiled, pofile.read_po(source))
    return GNUTranslations(io.BytesIO(compiled.getvalue()))


def best_language(wanted: Iterable[str]) -> str:
    """Return the first of these that we have. Any Chinese, such as zh-HK, gets the one we have."""
    for tag in wanted:
        exact, base = tag.lower().replace("-", "_"), re.split("[-_]", tag.lower())[0]
        matches = [name for name in LANGUAGES if name.partition("_")[0] == base]
        if matches:
            return next((name for name in matches if name.lower() == exact), matches[0])
    return ENGLISH


def own_name(language: str) -> str:
    """Return what a language calls itself. A catalogue says so in its header."""
    return catalogue(language).info().get("language-team", "English")
