"""A small task for a small language model."""

from collections import Counter
from typing import Annotated

from pydantic import Field

from fourfold_data import Examples, Reuters

TOPICS = {"earn": "earnings", "acq": "takeovers", "crude": "oil", "trade": "trade", "money-fx": "currencies"}
WORDS = 12
STORIES = 200  # of each topic, to train on


class Headlines(Reuters):
    """Name a Reuters story's topic from its first 12 words. The five topics are equally common."""

    tests: Annotated[int, Field(ge=1, le=75)] = 30
    """How many test stories each topic has."""

    def shipped(self) -> tuple[Examples, Examples | None]:
        train, test = super().shipped()
        assert test is not None
        seen: set[str] = set()
        return _headlines(train, STORIES, seen), _headlines(test, self.tests, seen)


def _headlines(stories: Examples, each: int, seen: set[str]) -> Examples:
    """The first few headlines on each topic that are not among those `seen`, which they join."""
    headlines, topics, counts = [], [], Counter[str]()
    for story, code in zip(stories.items, stories.labels, strict=True):
        headline = " ".join(story.split()[:WORDS])
        if code in TOPICS and counts[code] < each and headline not in seen:
            headlines.append(headline)
            topics.append(TOPICS[code])
            counts[code] += 1
            seen.add(headline)
    return Examples(headlines, topics)
