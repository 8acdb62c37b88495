"""Look inside a verdict for its sentences, its terms and its numbers."""

from dualsvm.text.messages import Message, parse

KKT = {"primal feasible", "dual feasible", "dual-inner optimal", "complementary slackness"}


def sentences(message):
    yield message
    for field in message.fields.values():
        if isinstance(field, Message):
            yield from sentences(field)


def says(verdict, sentence):
    return sentence.id in (each.id for each in sentences(verdict.message))


def blame(verdict):
    """Return the last KKT condition that a verdict names, and that sentence's fields as text."""
    for sentence in reversed(list(sentences(verdict.message))):
        for kind, term in parse(sentence.id):
            if kind == "term" and term in KKT:
                return term, {name: str(value) for name, value in sentence.fields.items()}
    return None, {}


def typed(values, style="{}"):
    return ", ".join(style.format(value) for value in values)
