"""A sentence a line, with a slash between each word and its tag: IBM/NNP bought/VBD Lotus/NNP."""

import re
from collections.abc import Collection

from fourfold import InputError, Source, below_title
from fourfold_language.sentences import Sentence, check_length

TAGGED = re.compile(r"(\S+)/([^\s/]+)")  # the word may have slashes too: 1/2/CD
SAMPLE_CHARACTERS = 10_000


def looks_like_word_tag(text: str, tags: Collection[str] = ()) -> bool:
    """Whether most of a text's words have tags. For `predict`, give the `tags` that were learned."""
    tokens = text[:SAMPLE_CHARACTERS].split()
    found = [parts[2] for parts in map(TAGGED.fullmatch, tokens) if parts and (not tags or parts[2] in tags)]
    return 2 * len(found) > len(tokens)


def read_word_tag(text: str, file: object) -> list[Sentence]:
    """The tagged sentence on each line."""
    sentences, lines = [], list(Source(content=text).lines())
    for number, line in below_title(
        lines, lambda line: not looks_like_word_tag(line) and not _ends_tagged(line), file
    ):
        check_length(tokens := line.split(), file, number)
        for token in (token for token in tokens if not TAGGED.fullmatch(token)):
            remedy = "Write each word like bought/VBD."
            raise InputError(f"the word '{token[:40]}' has no tag", remedy, file=file, line=number)
        words, _, tags = zip(*(token.rpartition("/") for token in tokens), strict=True)
        sentences.append(Sentence(list(words), list(tags)))
    return sentences


def _ends_tagged(line: str) -> bool:
    return bool(re.search(r"/[^\s/\d]+$", line))
