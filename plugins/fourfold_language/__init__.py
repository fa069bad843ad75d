"""Learning about language: parts of speech, constituency trees and word senses."""

from fourfold_language.checking import fourfold_check_settings as fourfold_check_settings
from fourfold_language.clustering import AdjustedRand, ClusteringDataset, NearestCluster, OwnCluster
from fourfold_language.critics import DynamicOracle, GoldTags
from fourfold_language.measures import BracketF1, SpanF1, TagAccuracy
from fourfold_language.performers import GreedyParser, GreedyTagger
from fourfold_language.senses import ContextWords, SenseClusters, WordSenses
from fourfold_language.sentences import Bracket, Sentence, Use
from fourfold_language.tasks import Parsing, PosTagging
from fourfold_language.templates import Templates
from fourfold_language.traces import Parsed, Tagged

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
