"""The tables of a file that holds several, as a workbook does."""

from dataclasses import dataclass

from dualsvm.errors import InputError
from dualsvm.files.phrases import names_listed, quoted
from dualsvm.text.messages import msg


@dataclass(frozen=True)
class Sheets:
    names: tuple[str, ...] = ()
    chosen: str = ""


def require_sheet(sheet: str, names: tuple[str, ...]) -> str:
    if not names:
        raise InputError(msg("This file has no sheets to choose from."))
    if sheet not in names:
        raise InputError(
            msg(
                "There is no sheet %(sheet)s. Choose from %(names)s.",
                sheet=quoted(str(sheet)),
                names=names_listed(names),
            )
        )
    return sheet
