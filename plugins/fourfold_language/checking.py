"""A few sentences for `fourfold check`, so that it needs no corpus."""

from pathlib import Path
from typing import Any

from fourfold import Component, Task, hook
from fourfold_language.parsing.critic import DynamicOracle
from fourfold_language.parsing.measure import BracketF1
from fourfold_language.parsing.parser import GreedyParser
from fourfold_language.parsing.task import Parsing
from fourfold_language.senses.clustering import AdjustedRand, NearestCluster, OwnCluster
from fourfold_language.senses.features import ContextWords
from fourfold_language.senses.tasks import SenseClusters, WordSenses
from fourfold_language.tagging.critic import GoldTags
from fourfold_language.tagging.measures import SpanF1, TagAccuracy
from fourfold_language.tagging.tagger import GreedyTagger
from fourfold_language.tagging.task import PosTagging
from fourfold_language.templates.features import Templates

NOUNS = ("dog", "walk", "saw", "park", "boat")
TREES = [
    f"(S (NP (DT the) (NN {subject})) (VP (VBD saw) (NP (DT a) (NN {thing}))))"
    for subject in NOUNS
    for thing in NOUNS
]
USES = [
    f"{sense}\t3\tthe {noun} {sense} bank {verb}"
    for sense in ("river", "savings")
    for noun in NOUNS
    for verb in ("fell", "rose", "stood")
]
NAMES = [f"the/O {thing}/O saw/O Ann/B-PER {name.title()}/I-PER" for thing in NOUNS for name in NOUNS]
SCENARIOS = [  # each with its training data, and the components that are tried in it
    ("pos-tagging", TREES, (PosTagging, Templates, GreedyTagger, GoldTags, TagAccuracy)),
    ("pos-tagging", NAMES, (SpanF1,)),
    ("parsing", TREES, (Parsing, GreedyParser, DynamicOracle, BracketF1)),
    ("word-senses", USES, (WordSenses, ContextWords)),
    ("word-senses-unsupervised", USES, (SenseClusters, NearestCluster, OwnCluster, AdjustedRand)),
]


@hook
def fourfold_check_settings(component: type[Component], folder: Path) -> dict[str, Any] | None:
    for number, (scenario, lines, components) in enumerate(SCENARIOS):
        if component in components:
            train = folder / f"{scenario}-{number}.txt"
            train.write_text("\n".join(lines), encoding="utf-8")
            options = {"train": train} if issubclass(component, Task) else {}
            return {"extends": scenario, "set": {"task.train": train}, **options}
    return None
