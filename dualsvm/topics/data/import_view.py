"""The tab Import: upload or paste a table, see how it is read, and put it on the board."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

import htpy as h
import numpy as np
from htpy import Node, div, span

from dualsvm.core.model import Model
from dualsvm.core.points import MOST_CELLS, MOST_COLUMNS, MOST_ROWS, Points
from dualsvm.errors import InputError
from dualsvm.files.import_form import ImportForm, Upload
from dualsvm.files.limits import MOST_BYTES
from dualsvm.files.phrases import quoted, shortened
from dualsvm.files.reading import Table
from dualsvm.live.context import Context
from dualsvm.live.events import Event
from dualsvm.live.markup import (
    Words,
    action,
    columns,
    grid,
    menu,
    row,
    say,
    switch,
    text_area,
    upload,
)
from dualsvm.live.views import Handler, View
from dualsvm.session.settings import RECIPE
from dualsvm.text.messages import Message, msg, plural
from dualsvm.topics.data import later_test

FORM, PASTED = "import form", "pasted table"  # in the workspace's scratch
USED = "imported board"  # there too: the id of the board that the form made, until a choice changes
PREVIEW_ROWS, PREVIEW_COLUMNS = 4, 12
LONGEST_ECHO = 20_000  # bytes of a paste that are put back in its box on return to this tab
CHOOSE = msg("Choose…")


def draw(context: Context) -> Node:
    form: ImportForm | None = context.workspace.scratch.get(FORM)
    reading = columns(_choices(form), _preview(context, form), shape="import") if form else None
    return div(".data")[_sources(context, form), reading or _earlier_import(context)]


def _earlier_import(context: Context) -> Node:
    state = context.state
    source, has_recipe = state.revision.source, later_test.kept_recipe(state) is not None
    if source:
        reminder = msg(
            "The board holds points from %(file)s. To read that file in another way, upload it "
            "again.",
            file=quoted(source),
        )
    elif has_recipe:
        reminder = msg("The board holds the points that you pasted.")
    else:
        return None
    return [say(reminder), _later_test_file(context) if has_recipe else None]


def _later_test_file(context: Context) -> Node:
    test, given = context.state.test, context.state.scratch.get(later_test.GIVEN)
    failure = given and given.failure
    notes = test.messages if test and given and not failure else ()
    return div(".choosing")[
        _test_file(_count_of_test(test) if test else None, given and given.file),
        div(role="status")[
            say(failure, "bad") if failure else None, h.ul(".small")[[h.li[each] for each in notes]]
        ],
    ]


def _count_of_test(test: Points) -> Message:
    return plural("%(count)s test point", "%(count)s test points", len(test))


def _sources(context: Context, form: ImportForm | None) -> Node:
    pasted = context.workspace.scratch.get(PASTED, b"")
    formats = msg(
        "It may be CSV, other text in columns, .xlsx, .mat, .arff or LIBSVM's format, with up to "
        "%(rows)s rows, %(features)s features, %(cells)s cells and %(size)s MB.",
        rows=MOST_ROWS,
        features=MOST_COLUMNS,
        cells=MOST_CELLS,
        size=MOST_BYTES // 10**6,
    )
    name = form.train.name if form else ""
    file = div(".drop")[
        row(
            upload(msg("Upload a file"), "upload", "", MOST_BYTES),
            span[shortened(name) or msg("You can also drop it here.")],
        ),
        say(formats, "small"),
    ]
    about = msg("Or paste a table")
    box = text_area(
        "paste",
        pasted.decode(errors="replace") if len(pasted) <= LONGEST_ECHO else "",
        about,
        placeholder=f"{about}\nx1, x2, y\n0, 0, -1\n3/2, 0, 1",
    )
    paste = div(".paste")[box, action(msg("Read the pasted table"), "read-paste")]
    return columns(file, paste, shape="import")


def _choices(form: ImportForm) -> Node:
    test_name = shortened(form.test.name) if form.test else None
    return div(".choosing")[
        div[_sheet_menu(form.train, "sheet", msg("Sheet"))],
        div[_column_choices(form, form.table) if form.table else None],
        div[_test_file(test_name, form.test) if form.table else None],
    ]


def _sheet_menu(file: Upload, event: str, title: Message) -> Node:
    if len(file.sheets) < 2:
        return None
    chosen = file.sheets.index(file.sheet) if file.sheet in file.sheets else None
    return _menu(event, [shortened(name) for name in file.sheets], chosen, title)


def _menu(event: str, options: Sequence[Words], chosen: int | None, title: Message) -> Node:
    """Return a menu whose last option asks for a choice, until one is made."""
    if chosen is None:
        return menu(event, "", [*options, CHOOSE], len(options), title)
    return menu(event, "", options, chosen, title)


def _column_choices(form: ImportForm, table: Table) -> Node:
    titles, chosen = _titles(table), set(form.chosen_features)
    possible = form.suggestion.possible_features
    features = [switch(titles[k], "feature", k in chosen, k) for k in possible]
    if len(possible) > 3:
        features.insert(0, action(msg("Select all or none"), "all-features", class_="quiet"))
    return [
        _menu("label", titles, form.suggestion.label, msg("Label column")),
        div[len(form.classes) > 1 and _class_menus(form)],
        div(".labelled")[
            span[msg("Features")],
            div(".features", role="group", aria_label=str(msg("Features")))[features],
        ],
        div(".labelled")[
            span[msg("Scale")],
            switch(msg("Standardise the features"), "standardise", form.standardise),
        ],
    ]


def _titles(table: Table) -> list[Words]:
    counts = Counter(table.names)
    return [
        column.title
        if not column.is_named
        else shortened(column.name)
        if counts[column.name] == 1
        else msg("%(name)s (column %(number)s)", name=shortened(column.name), number=number)
        for number, column in enumerate(table.columns, start=1)
    ]


def _class_menus(form: ImportForm) -> Node:
    classes, points = form.classes, form.result.points
    negative, positive = form.negative, form.positive
    if points and len(classes) == 2:
        negative, positive = points.class_names
    names: list[Words] = [shortened(name) for name in classes]
    plus, minus = (None if name is None else classes.index(name) for name in (positive, negative))
    has_rest = len(classes) > 2
    return [
        _menu("positive", names, plus, msg("Class ○ (+1)")),
        _menu(
            "negative",
            names + [msg("all the rest")] * has_rest,
            len(classes) if has_rest and minus is None else minus,
            msg("Class × (−1)"),
        ),
    ]


def _test_file(title: Words | None, test: Upload | None) -> Node:
    if title is None:
        controls = [
            upload(msg("Upload a test file"), "upload-test", "", MOST_BYTES),
            span(".small")[msg(r"It gives the [[test error]] $\Eout$.")],
        ]
    else:
        controls = [span[title], action(msg("Remove"), "remove-test")]
    return [
        div(".labelled.drop")[span[msg("Test file")], row(*controls)],
        _sheet_menu(test, "test-sheet", msg("Test sheet")) if test else None,
    ]


def _preview(context: Context, form: ImportForm) -> Node:
    table, result = form.table, form.result
    first_rows = _first_rows(form, table) if table else None
    if result.points is None:
        awaits_class = table and len(form.classes) > 2 and form.positive is None
        return [
            div[first_rows],
            div(role="status")[say(result.failure, "info" if awaits_class else "bad")],
        ]
    notes: list[Node] = [h.li[note] for note in result.points.messages]
    if result.test:
        own = [note for note in result.test.messages if note not in result.points.messages]
        notes += [h.li[msg("In the test file: %(note)s", note=note)] for note in own]
    return [
        div[first_rows],
        div(role="status")[
            [say(doubt, "info") for doubt in form.suggestion.label_notes],
            say(_summary(result.points, result.test)),
            _offer(context, result.points),
            h.ul(".small")[notes],
        ],
    ]


def _first_rows(form: ImportForm, table: Table) -> Node:
    label, titles = form.suggestion.label, _titles(table)
    shown = list(range(min(len(titles), PREVIEW_COLUMNS)))
    if label is not None and label not in shown:
        shown[-1] = label
    used = {label, *form.chosen_features}

    def cell(k: int, text: Words) -> Node:
        return span(class_={"dual": k == label, "unused": k not in used})[text]

    rows = [[cell(k, shortened(cells[k])) for k in shown] for cells in table.head(PREVIEW_ROWS)]
    about = msg(
        "The table has %(rows)s rows and %(columns)s columns, and begins like this.",
        rows=len(table),
        columns=len(titles),
    )
    return [say(about, "small"), grid([cell(k, titles[k]) for k in shown], rows, about)]


def _summary(points: Points, test: Points | None) -> Message:
    circles = int((points.y > 0).sum())
    fields = {
        "points": plural("%(count)s point", "%(count)s points", len(points)),
        "features": plural("%(count)s feature", "%(count)s features", points.d),
        "circles": circles,
        "crosses": len(points) - circles,
    }
    if test is None:
        return msg(
            "This gives %(points)s (%(circles)s ○, %(crosses)s ×) with %(features)s.", **fields
        )
    return msg(
        "This gives %(points)s (%(circles)s ○, %(crosses)s ×) with %(features)s, and %(test)s.",
        test=_count_of_test(test),
        **fields,
    )


def _offer(context: Context, points: Points) -> Node:
    use = action(msg("Use these points"), "use", class_="main", data_once=True)
    if not _is_used(context):
        return row(use)
    undo = action(msg("Undo the import"), "undo-import") if _undos(context) else None
    own = context.state.points
    if not (np.array_equal(own.X, points.X) and np.array_equal(own.y, points.y)):
        return row(
            use, undo, span[msg("The board's points or labels have changed since this import.")]
        )
    return row(
        action(msg("See them in the Playground"), "page", "playground", class_="main"),
        action(msg("Run experiments"), "tab", "experiments"),
        undo,
        span(".dual")[msg("✓ The board now holds these points.")],
    )


def _is_used(context: Context) -> bool:
    return context.workspace.scratch.get(USED) == context.state.revision.id


def _undos(context: Context) -> int:
    """Count the steps back to the board before the import: 0 if the history has lost it."""
    ids = [step.revision.id for step in context.state.past] + [context.state.revision.id]
    first = ids.index(ids[-1])
    return len(ids) - first if first and _is_used(context) else 0


def _undo_import(context: Context, _: Event) -> None:
    for _step in range(_undos(context)):
        context.state.undo()


def _form(context: Context) -> ImportForm:
    if FORM not in context.workspace.scratch:
        raise InputError(msg("The connection was lost for a moment. Give the file again."))
    return context.workspace.scratch[FORM]


def _start(context: Context, content: bytes, name: str) -> None:
    _set_form(context, ImportForm(Upload.of(content, name)))


def _set_form(context: Context, form: ImportForm) -> None:
    context.workspace.scratch |= {FORM: form, USED: None}


def _paste(context: Context, event: Event) -> None:
    context.workspace.scratch[PASTED] = event.content
    if event.content.strip():
        _start(context, event.content, "")


def _read_paste(context: Context, _: Event) -> None:
    """Leaving the box reads a new paste. This brings back one that an upload has replaced."""
    form, pasted = (context.workspace.scratch.get(key) for key in (FORM, PASTED))
    if not (pasted and pasted.strip()):
        raise InputError(msg("Paste a table into the box first."))
    if form is None or form.train.name:
        _start(context, pasted, "")


def _use(context: Context, _: Event) -> None:
    form, state = _form(context), context.state
    points, recipe = form.result.points, form.result.recipe
    if points is None or recipe is None:
        raise InputError(form.result.failure)
    # Homework tries one model on several classes of one file.
    is_same_file = form.train.name and form.train.name == state.revision.source
    model = state.model if is_same_file and points.d == state.points.d else Model()
    state.load(points, model, source=form.train.name, test=form.result.test)
    state[RECIPE] = recipe.as_text()
    context.workspace.scratch[USED] = state.revision.id


def _changes(change: Callable[[ImportForm, Event], ImportForm]) -> Handler:
    def handle(context: Context, event: Event) -> None:
        _set_form(context, change(_form(context), event))

    return handle


def _changes_test(change: Callable[[Upload | None, Event], Upload | None]) -> Handler:
    """Points that are on the board get their test file at once."""

    def handle(context: Context, event: Event) -> None:
        state, scratch = context.state, context.workspace.scratch
        if (before := scratch.get(FORM)) is None:
            given = state.scratch.get(later_test.GIVEN)
            later_test.set_test_file(state, change(given and given.file, event))
            return
        scratch[FORM] = replace(before, test=change(before.test, event))
        if _is_used(context):
            later_test.set_test_file(state, scratch[FORM].test)

    return handle


def _at_sheet(file: Upload | None, event: Event) -> Upload | None:
    return file and file.at_sheet(event.index(len(file.sheets), event.value))


def _choose_sheet(form: ImportForm, event: Event) -> ImportForm:
    return ImportForm(_at_sheet(form.train, event) or form.train, form.test)


def _choose_label(form: ImportForm, event: Event) -> ImportForm:
    return form.with_label(event.index(len(form.table.columns) if form.table else 0, event.value))


def _choose_class(form: ImportForm, event: Event) -> ImportForm:
    is_positive = event.type == "positive"
    classes = form.classes if form.table else ()
    options = [*classes, *[None] * (len(classes) > 2 and not is_positive)]
    return form.with_class(options[event.index(len(options), event.value)], is_positive)


def _toggle_feature(form: ImportForm, event: Event) -> ImportForm:
    column = event.index(len(form.table.columns) if form.table else 0)
    return replace(form, features=tuple(sorted(set(form.chosen_features) ^ {column})))


def _toggle_all_features(form: ImportForm, _: Event) -> ImportForm:
    possible = form.suggestion.possible_features if form.table else ()
    return replace(form, features=() if not possible or form.chosen_features else possible)


VIEW = View(
    "import",
    msg("Import"),
    draw,
    {
        "upload": lambda context, event: _start(context, event.content, event.value[:200]),
        "paste": _paste,
        "read-paste": _read_paste,
        "sheet": _changes(_choose_sheet),
        "label": _changes(_choose_label),
        "positive": _changes(_choose_class),
        "negative": _changes(_choose_class),
        "feature": _changes(_toggle_feature),
        "all-features": _changes(_toggle_all_features),
        "standardise": _changes(lambda form, _: replace(form, standardise=not form.standardise)),
        "upload-test": _changes_test(lambda _, event: Upload.of(event.content, event.value[:200])),
        "test-sheet": _changes_test(_at_sheet),
        "remove-test": _changes_test(lambda *_: None),
        "use": _use,
        "undo-import": _undo_import,
    },
    prompt=msg("Upload or paste a table with one point in each row, and check how it is read."),
    names_model=False,
    shows_answer=False,
)
