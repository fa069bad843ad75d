"""Tags that mark spans, such as names: B-PER begins one, I-PER is inside it, and O is outside any."""

import re
from collections.abc import Iterable

from fourfold_language.sentences import Bracket, Sentence

SPAN_TAG = re.compile(r"([BIELSU])(?:-(.+))?")  # E or L is a span's last word, and S or U its only one


def are_bio(tags: Iterable[str]) -> bool:
    """Whether these tags mark spans."""
    inside = set(tags) - {"O"}
    return all(map(SPAN_TAG.fullmatch, inside)) and any(tag[0] in "BI" for tag in inside)


def with_spans(sentence: Sentence) -> Sentence:
    """A sentence with a bracket for each span. As in `conlleval`, a stray I-PER begins one too."""
    spans: list[Bracket] = []
    is_open = False
    for place, found in enumerate(map(SPAN_TAG.fullmatch, sentence.tags)):
        if found:
            label = found[2] or ""
            if is_open and found[1] in "IEL" and spans[-1].label == label:
                spans[-1] = spans[-1]._replace(end=place + 1)
            else:
                spans.append(Bracket(label, place, place + 1))
        is_open = bool(found and found[1] in "BI")
    return sentence._replace(brackets=spans)
