"""The tab Import: upload or paste a table, see how it is read, and put it on the board."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

import htpy as h
import numpy as np
from htpy import Node, div, span

from dualsvm.core.model import Model
from dualsvm.core.points import Points
from dualsvm.errors import InputError
from dualsvm.files.import_form import PASTED_NAME, ImportForm
from dualsvm.files.limits import APP, LIBRARY
from dualsvm.files.phrases import quoted, shortened
from dualsvm.files.reading import Table
from dualsvm.files.upload import START, Upload
from dualsvm.live.context import Context
from dualsvm.live.events import Event
from dualsvm.live.markup import (
    Words,
    action,
    code,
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

FORM, PASTED, LOST = "import form", "pasted table", "form lost"  # in the workspace's scratch
USED = "imported board"  # there too: the id of the board that the form made, until a choice changes
PREVIEW_ROWS, PREVIEW_COLUMNS = 4, 12
LONGEST_ECHO = 20_000  # bytes of a paste that are put back in its box on return to this tab
CHOOSE = msg("Choose…")


def draw(context: Context) -> Node:
    form: ImportForm | None = context.workspace.scratch.get(FORM)
    reading = columns(_choices(form), _preview(context, form), shape="import") if form else None
    # A new socket starts without the form, and only the browser knows that there was one.
    on_reconnect = "form-lost" if form and not _is_used(context) else None
    is_lost = form is None and LOST in context.workspace.scratch
    return div(".data", data_on_reconnect=on_reconnect)[
        _sources(context, form),
        div[say(later_test.GIVE_AGAIN, "bad") if is_lost else None],
        reading or _earlier_import(context),
    ]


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
    alone = ImportForm(given.file).with_label(None) if given and given.file.excess else None
    notes = test.messages if test and given and not failure else ()
    return div(".choosing")[
        _test_file(_count_of_test(test) if test else None, given and given.file),
        div(role="status")[
            say(failure, "bad") if failure else None,
            _python(alone) if alone else None,
            h.ul(".small")[[h.li[each] for each in notes]],
        ],
    ]


def _count_of_test(test: Points) -> Message:
    return plural("%(count)s test point", "%(count)s test points", len(test))


def _sources(context: Context, form: ImportForm | None) -> Node:
    pasted = context.workspace.scratch.get(PASTED, b"")
    formats = msg(
        "It may be CSV, other text in columns, .xlsx, .mat, .npy, .npz, .arff or LIBSVM's format, "
        "also as .gz or .bz2, with up to %(rows)s rows, %(features)s features, "
        "%(cells)s cells and %(size)s MB.",
        rows=APP.rows,
        features=APP.features,
        cells=APP.cells,
        size=APP.size // 10**6,
    )
    name = form.train.name if form else ""
    file = div(".drop")[
        row(
            _upload(msg("Upload a file"), "upload"),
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


def _upload(text: Message, event: str) -> Node:
    """Of a file that only the library can read, the browser sends just the start."""
    return upload(text, event, "", LIBRARY.size, data_whole=APP.size, data_start=2 * START)


def _choices(form: ImportForm) -> Node:
    test_name = shortened(form.test.name) if form.test else None
    return div(".choosing")[
        div[_sheet_menu(form.train, "sheet", msg("Sheet"))],
        div[_label_choices(form, form.table) if form.table else None],
        div[_feature_choices(form, form.table) if form.table and not form.train.excess else None],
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


def _label_choices(form: ImportForm, table: Table) -> Node:
    is_asked = form.train.label_file is None and not (form.train.excess and table.label is not None)
    return [
        div[
            is_asked and _menu("label", _titles(table), form.suggestion.label, msg("Label column"))
        ],
        div[_label_file(form.train, "labels", msg("Label file"))],
        div[not form.train.failure and len(form.classes) > 1 and _class_menus(form)],
    ]


def _label_file(file: Upload, event: str, title: Message) -> Node:
    if file.label_file is not None:
        controls = [span[shortened(file.label_file)], action(msg("Remove"), f"remove-{event}")]
    elif file.table and not file.table.labels:
        controls = [
            upload(msg("Upload labels"), f"upload-{event}", "", APP.size),
            span(".small")[msg("Only if they are in a second file.")],
        ]
    else:
        return None
    return div(".labelled.drop")[span[title], row(*controls)]


def _feature_choices(form: ImportForm, table: Table) -> Node:
    titles, chosen = _titles(table), set(form.chosen_features)
    possible = form.suggestion.possible_features
    features = [switch(titles[k], "feature", k in chosen, k) for k in possible]
    if len(possible) > 3:
        features.insert(0, action(msg("Select all or none"), "all-features", class_="quiet"))
    return [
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
    classes, negative, positive = form.classes, form.negative, form.positive
    if positive is None and len(classes) == 2:
        negative, positive = classes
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
            _upload(msg("Upload a test file"), "upload-test"),
            span(".small")[msg(r"It gives the [[test error]] $\Eout$.")],
        ]
    else:
        controls = [span[title], action(msg("Remove"), "remove-test")]
    return [
        div(".labelled.drop")[span[msg("Test file")], row(*controls)],
        _sheet_menu(test, "test-sheet", msg("Test sheet")) if test else None,
        _label_file(test, "test-labels", msg("Test labels")) if test else None,
    ]


def _preview(context: Context, form: ImportForm) -> Node:
    table, result = form.table, form.result
    first_rows = _first_rows(form, table) if table else None
    if result.points is None:
        is_read = table and not (form.train.failure or result.needs_python)
        awaits_class = is_read and len(form.classes) > 2 and form.positive is None
        is_question = awaits_class or (is_read and form.suggestion.label is None)
        return [
            div[first_rows],
            div(role="status")[
                say(result.failure, "info" if is_question else "bad"), _doubts(form), _python(form)
            ],
        ]
    notes: list[Node] = [
        h.li[note] for note in result.points.messages if note not in form.suggestion.label_notes
    ]
    if result.test:
        own = [note for note in result.test.messages if note not in result.points.messages]
        notes += [h.li[msg("In the test file: %(note)s", note=note)] for note in own]
    return [
        div[first_rows],
        div(role="status")[
            _doubts(form),
            say(_summary(result.points, result.test)),
            _offer(context, result.points),
            h.ul(".small")[notes],
        ],
    ]


def _doubts(form: ImportForm) -> Node:
    is_taken = form.table and form.suggestion.label is not None and not form.train.failure
    return [say(doubt, "info") for doubt in form.suggestion.label_notes] if is_taken else None


def _python(form: ImportForm) -> Node:
    if not form.result.needs_python:
        return None
    advice = msg(
        "Or use Python, where the limits are far higher. Run these lines in the folder where your "
        "data is saved as %(file)s.",
        file=quoted(form.train.name or PASTED_NAME),
    )
    return [say(advice), code(form.python)]


def _first_rows(form: ImportForm, table: Table) -> Node:
    label, titles = form.suggestion.label, _titles(table)
    shown = list(range(min(len(titles), PREVIEW_COLUMNS)))
    if label is not None and label not in shown:
        shown[-1] = label
    used = {label, *form.chosen_features}

    def cell(k: int, text: Words) -> Node:
        return span(class_={"dual": k == label, "unused": k not in used})[text]

    texts = [
        [cell(k, shortened(text)) for text in table.columns[k].text(slice(PREVIEW_ROWS))]
        for k in shown
    ]
    rows = list(zip(*texts, strict=True))
    about = msg(
        "The table has %(rows)s rows and %(columns)s columns, and begins like this.",
        rows=len(table),
        columns=len(titles),
    )
    about = msg("The table begins like this.") if form.train.excess else about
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
        raise InputError(later_test.GIVE_AGAIN)
    return context.workspace.scratch[FORM]


def _given(event: Event) -> Upload:
    return Upload.of(event.content, event.value[:200], is_cut=event.name == "start")


def _start(context: Context, file: Upload) -> None:
    _set_form(context, ImportForm(file).with_label(None))


def _set_form(context: Context, form: ImportForm) -> None:
    context.workspace.scratch |= {FORM: form, USED: None}


def _paste(context: Context, event: Event) -> None:
    context.workspace.scratch[PASTED] = event.content
    if event.content.strip():
        _start(context, Upload.of(event.content, ""))


def _read_paste(context: Context, _: Event) -> None:
    """Leaving the box reads a new paste. This brings back one that an upload has replaced."""
    form, pasted = (context.workspace.scratch.get(key) for key in (FORM, PASTED))
    if not (pasted and pasted.strip()):
        raise InputError(msg("Paste a table into the box first."))
    if form is None or form.train.name:
        _start(context, Upload.of(pasted, ""))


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


def _add_labels(file: Upload | None, event: Event) -> Upload | None:
    return file and file.with_labels(event.content, event.value[:200])


def _remove_labels(file: Upload | None, _: Event) -> Upload | None:
    return file and (file.unlabelled or file)


def _changes_train(change: Callable[[Upload | None, Event], Upload | None]) -> Handler:
    return _changes(
        lambda form, event: ImportForm(
            change(form.train, event) or form.train, form.test
        ).with_label(None)
    )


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
        "upload": lambda context, event: _start(context, _given(event)),
        "form-lost": lambda context, _: context.workspace.scratch.update({LOST: True}),
        "paste": _paste,
        "read-paste": _read_paste,
        "sheet": _changes_train(_at_sheet),
        "upload-labels": _changes_train(_add_labels),
        "remove-labels": _changes_train(_remove_labels),
        "label": _changes(_choose_label),
        "positive": _changes(_choose_class),
        "negative": _changes(_choose_class),
        "feature": _changes(_toggle_feature),
        "all-features": _changes(_toggle_all_features),
        "standardise": _changes(lambda form, _: replace(form, standardise=not form.standardise)),
        "upload-test": _changes_test(lambda _, event: _given(event)),
        "test-sheet": _changes_test(_at_sheet),
        "upload-test-labels": _changes_test(_add_labels),
        "remove-test-labels": _changes_test(_remove_labels),
        "remove-test": _changes_test(lambda *_: None),
        "use": _use,
        "undo-import": _undo_import,
    },
    prompt=msg("Upload or paste a table with one point in each row, and check how it is read."),
    names_model=False,
    shows_answer=False,
)
