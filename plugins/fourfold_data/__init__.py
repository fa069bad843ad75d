"""Learning from tables, text and sound, and the parts that any dataset task shares."""

from typing import Any

from fourfold import Component, hook
from fourfold_data.auc import AUC
from fourfold_data.class_folders import ClassifyFiles, DataFile
from fourfold_data.concepts.attributes import Attributes
from fourfold_data.concepts.boolean import BooleanConcept, ConceptAccuracy, Literals, Products
from fourfold_data.concepts.conjunctions import Conjunction, FindS, PacBound
from fourfold_data.concepts.rules import Risk, RuleCounts, Rules
from fourfold_data.concepts.sequential_covering import SequentialCovering
from fourfold_data.concepts.textbook import EnjoySport, PlayTennis, TableAccuracy
from fourfold_data.corpora.downloads import (
    CorpusFile,
    cache_folder,
    corpus_files,
    fetch,
    fetch_all,
    fetch_everything,
)
from fourfold_data.critics import Labels, SelfLabels
from fourfold_data.dataset import Dataset, Examples, as_items
from fourfold_data.file_dataset import FileDataset
from fourfold_data.generators import HalvingQueries, InOrder, LeastCertain, MostCertain, Shuffled
from fourfold_data.human import Human
from fourfold_data.measures import RMSE, Accuracy, confusion
from fourfold_data.performers import Answerer, Classify, Estimate
from fourfold_data.recommendation.critic import Opinions, UsersOpinions
from fourfold_data.recommendation.factors import Factors
from fourfold_data.recommendation.features import UserAndItem
from fourfold_data.recommendation.learner import MatrixFactorisation
from fourfold_data.recommendation.ratings import Ratings
from fourfold_data.recommendation.recommend import Precision, Recommend
from fourfold_data.sound.mfcc import MFCC
from fourfold_data.sound.reading import SOUND_SUFFIXES, read_sound
from fourfold_data.sound.tasks import SpokenWords
from fourfold_data.studies.forgetting import FirstTask, SplitDigits, TasksInTurn
from fourfold_data.studies.hours import FittedLine, HoursStudied, HoursStudiedLetter
from fourfold_data.studies.surface import BiasAndX, ErrorSurface, NoisyLine
from fourfold_data.supervised import AnsweredDataset, Answers, ClassificationDataset, RegressionDataset
from fourfold_data.tables.awkward_columns import is_free_text
from fourfold_data.tables.features import Columns, Conditions
from fourfold_data.tables.shipped import Grades, PassOrFail, PatientRecords, SyntheticCaesarian
from fourfold_data.tables.tasks import ClassifyTable, RegressTable, Tabular
from fourfold_data.text.bag_of_words import BagOfWords
from fourfold_data.text.keywords import AccuracyByTerms, WordEvidence
from fourfold_data.text.newsreader import CurrentInterests, Newsreader, Reader
from fourfold_data.text.tasks import ClassifyText, Documents, Reuters, SmsSpam
from fourfold_data.text.words import words

__all__ = [
    "AUC",
    "MFCC",
    "RMSE",
    "SOUND_SUFFIXES",
    "Accuracy",
    "AccuracyByTerms",
    "AnsweredDataset",
    "Answerer",
    "Answers",
    "Attributes",
    "BagOfWords",
    "BiasAndX",
    "BooleanConcept",
    "ClassificationDataset",
    "Classify",
    "ClassifyFiles",
    "ClassifyTable",
    "ClassifyText",
    "Columns",
    "ConceptAccuracy",
    "Conditions",
    "Conjunction",
    "CorpusFile",
    "CurrentInterests",
    "DataFile",
    "Dataset",
    "Documents",
    "EnjoySport",
    "ErrorSurface",
    "Estimate",
    "Examples",
    "Factors",
    "FileDataset",
    "FindS",
    "FirstTask",
    "FittedLine",
    "Grades",
    "HalvingQueries",
    "HoursStudied",
    "HoursStudiedLetter",
    "Human",
    "InOrder",
    "Labels",
    "LeastCertain",
    "Literals",
    "MatrixFactorisation",
    "MostCertain",
    "Newsreader",
    "NoisyLine",
    "Opinions",
    "PacBound",
    "PassOrFail",
    "PatientRecords",
    "PlayTennis",
    "Precision",
    "Products",
    "Ratings",
    "Reader",
    "Recommend",
    "RegressTable",
    "RegressionDataset",
    "Reuters",
    "Risk",
    "RuleCounts",
    "Rules",
    "SelfLabels",
    "SequentialCovering",
    "Shuffled",
    "SmsSpam",
    "SplitDigits",
    "SpokenWords",
    "SyntheticCaesarian",
    "TableAccuracy",
    "Tabular",
    "TasksInTurn",
    "UserAndItem",
    "UsersOpinions",
    "WordEvidence",
    "as_items",
    "cache_folder",
    "confusion",
    "corpus_files",
    "fetch",
    "fetch_all",
    "is_free_text",
    "read_sound",
    "words",
]


@hook
def fourfold_prepare() -> None:
    fetch_everything()


@hook
def fourfold_check_settings(component: type[Component]) -> dict[str, Any] | None:
    return {"extends": "classify-text", "typed": "sport"} if component is Human else None
