from dualsvm.figures.charts import Chart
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
