"""Adding a test file to imported points when the form has gone, as it has after a reload."""

from dataclasses import dataclass, replace

from dualsvm.errors import InputError
from dualsvm.files.import_form import Upload
from dualsvm.files.packing import digest
from dualsvm.files.recipe import Recipe
from dualsvm.session.board_state import BoardState
from dualsvm.session.settings import RECIPE, RECIPE_FOR
from dualsvm.text.messages import Message, msg

GIVEN = "test file"  # in the board's scratch


@dataclass(frozen=True)
class Given:
    file: Upload
    failure: Message | None = None


def keep_recipe(state: BoardState, recipe: Recipe) -> None:
    state[RECIPE] = recipe.as_text()
    state[RECIPE_FOR] = _coordinates_digest(state)


def kept_recipe(state: BoardState) -> Recipe | None:
    """Return how the board's points were read, while they are still those of the file."""
    recipe = Recipe.from_text(state[RECIPE])
    if recipe is None or state[RECIPE_FOR] != _coordinates_digest(state):
        return None
    selection, (negative, positive) = recipe.selection, state.points.class_names
    if len(selection.features) != state.points.d or positive not in selection.classes:
        return None
    # An experiment's row may since have made another class the positive one.
    selection = replace(selection, positive=positive, negative=selection.negative and negative)
    return replace(recipe, selection=selection)


def set_test_file(state: BoardState, file: Upload | None) -> None:
    """A file that cannot be used leaves the board as it is, and is kept for its other sheets."""
    if file is None:
        state.scratch.pop(GIVEN, None)
        state.set_test(None)
        return
    if (recipe := kept_recipe(state)) is None:
        raise InputError(msg("The connection was lost for a moment. Give the file again."))
    try:
        points, test, recipe = recipe.read_test(file.as_test(), state.points)
    except InputError as error:
        state.scratch[GIVEN] = Given(file, error.message)
        return
    is_widened = points is not state.points
    if is_widened:
        state.edit(points)
        keep_recipe(state, recipe)
    state.set_test(test, same_step=is_widened)
    state.scratch[GIVEN] = Given(file)


def _coordinates_digest(state: BoardState) -> str:
    return state.analysis.keep(RECIPE_FOR, lambda: digest(state.points.X.astype(float).tobytes()))
