"""Learning about language: parts of speech, constituency trees and word senses."""

from fourfold_language.critics import DynamicOracle, GoldTags
from fourfold_language.measures import BracketF1, TagAccuracy
from fourfold_language.performers import GreedyParser, GreedyTagger
from fourfold_language.sense_clusters import NearestSense, OwnSense, SenseAgreement, SenseClusters
from fourfold_language.senses import ContextWords, WordSenses
from fourfold_language.sentences import Bracket, Sentence, Use
from fourfold_language.tasks import Parsing, PosTagging
from fourfold_language.templates import Templates
from fourfold_language.traces import Parsed, Tagged

__all__ = [
    "Bracket",
    "BracketF1",
    "ContextWords",
    "DynamicOracle",
    "GoldTags",
    "GreedyParser",
    "GreedyTagger",
    "NearestSense",
    "OwnSense",
    "Parsed",
    "Parsing",
    "PosTagging",
    "SenseAgreement",
    "SenseClusters",
    "Sentence",
    "TagAccuracy",
    "Tagged",
    "Templates",
    "Use",
    "WordSenses",
]
