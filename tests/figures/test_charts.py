from itertools import product

from dualsvm.figures.charts import Chart, bounds_chart
from dualsvm.figures.style import DUAL
from dualsvm.text.formulas import tex
from dualsvm.text.messages import msg


def labels(figure):
    return {each["text"][0]: each["textposition"] for each in figure["data"] if "text" in each}


def test_a_label_is_a_message_or_a_formula():
    figure = Chart(tex(r"\alpha_1"), msg("value")).dot(0, 0, tex(r"x^2"), DUAL).figure()
    assert figure["layout"]["xaxis"]["title"]["text"] == "α₁" and list(labels(figure)) == ["x²"]


def test_labels_of_one_position_take_different_sides():
    chart = Chart("x", "y").hold([(-1, -1), (1, 1)])
    for name in "abcd":
        chart.dot(0, 0, name, DUAL)
    assert len(set(labels(chart.figure()).values())) == 4


def test_bounds_are_decimals_and_an_infinite_one_is_still_shown():
    figure = bounds_chart("x", 1, [0.375, -float("inf")], [1.28])
    assert sorted(text.split(" = ")[1] for text in labels(figure)) == ["1", "1.28", "−∞"]


def test_all_three_labels_fit_wherever_the_bounds_are():
    for tries, lower, upper in product(range(1, 8), [-9, 0.5, 0.99, 1], [1, 1.01, 1.5, 9]):
        assert len(labels(bounds_chart("x", 1, [lower] * tries, [upper]))) == 3
