"""Adding a test file to imported points, which may have been edited since they were read."""

from dataclasses import dataclass, replace

from dualsvm.errors import InputError
from dualsvm.files.recipe import Recipe
from dualsvm.files.upload import Upload
from dualsvm.session.board_state import BoardState
from dualsvm.session.settings import RECIPE
from dualsvm.text.messages import Message, msg

GIVEN = "test file"  # in the board's scratch
GIVE_AGAIN = msg("The connection was lost for a moment. Give the file again.")


@dataclass(frozen=True)
class Given:
    file: Upload
    failure: Message | None = None


def kept_recipe(state: BoardState) -> Recipe | None:
    """Return how the board's points were read, if they were imported."""
    recipes = filter(None, map(Recipe.from_text, state[RECIPE].split("\n")))
    recipe = {len(each.selection.features): each for each in recipes}.get(state.points.d)
    negative, positive = state.points.class_names
    if recipe is None or positive not in (selection := recipe.selection).classes:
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
        raise InputError(GIVE_AGAIN)
    try:
        points, test, recipe = recipe.read_test(file.as_test(), state.points)
    except InputError as error:
        state.scratch[GIVEN] = Given(file, error.message)
        return
    is_widened = points is not state.points
    if is_widened:
        state.edit(points)
        state[RECIPE] += f"\n{recipe.as_text()}"  # Undo may bring back the narrower points
    state.set_test(test, same_step=is_widened)
    state.scratch[GIVEN] = Given(file)
