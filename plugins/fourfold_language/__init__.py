"""Learning about language: parts of speech, constituency trees and word senses."""

from fourfold_language.checking import fourfold_check_settings as fourfold_check_settings
from fourfold_language.parsing.critic import DynamicOracle
from fourfold_language.parsing.measure import BracketF1
from fourfold_language.parsing.parser import GreedyParser
from fourfold_language.parsing.task import Parsing
from fourfold_language.parsing.trace import Parsed
from fourfold_language.senses.clustering import AdjustedRand, ClusteringDataset, NearestCluster, OwnCluster
from fourfold_language.senses.features import ContextWords
from fourfold_language.senses.tasks import SenseClusters, WordSenses
from fourfold_language.sentences import Bracket, Sentence, Use
from fourfold_language.tagging.critic import GoldTags
from fourfold_language.tagging.measures import SpanF1, TagAccuracy
from fourfold_language.tagging.tagger import GreedyTagger
from fourfold_language.tagging.task import PosTagging
from fourfold_language.tagging.trace import Tagged
from fourfold_language.templates.features import Templates

__all__ = [
    "AdjustedRand",
    "Bracket",
    "BracketF1",
    "ClusteringDataset",
    "ContextWords",
    "DynamicOracle",
    "GoldTags",
    "GreedyParser",
    "GreedyTagger",
    "NearestCluster",
    "OwnCluster",
    "Parsed",
    "Parsing",
    "PosTagging",
    "SenseClusters",
    "Sentence",
    "SpanF1",
    "TagAccuracy",
    "Tagged",
    "Templates",
    "Use",
    "WordSenses",
]
