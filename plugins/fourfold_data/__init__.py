"""Learning from tables and text, and the parts that any dataset task shares."""

from collections.abc import Callable
from typing import Any

from fourfold import hook
from fourfold_data.bag import BagOfWords
from fourfold_data.corpora import CorpusFile, cache_folder, corpus_files, download, fetch, fetch_all
from fourfold_data.critics import Labels
from fourfold_data.dataset import Dataset, Examples, as_items
from fourfold_data.generators import Shuffled
from fourfold_data.measures import RMSE, Accuracy
from fourfold_data.performers import Answerer, Classify, Estimate
from fourfold_data.supervised import AnsweredDataset, Answers, ClassificationDataset, RegressionDataset
from fourfold_data.texts import ClassifyText, Documents, Reuters, SmsSpam
from fourfold_data.words import words

__all__ = [
    "RMSE",
    "Accuracy",
    "AnsweredDataset",
    "Answerer",
    "Answers",
    "BagOfWords",
    "ClassificationDataset",
    "Classify",
    "ClassifyText",
    "CorpusFile",
    "Dataset",
    "Documents",
    "Estimate",
    "Examples",
    "Labels",
    "RegressionDataset",
    "Reuters",
    "Shuffled",
    "SmsSpam",
    "as_items",
    "cache_folder",
    "corpus_files",
    "fetch",
    "fetch_all",
    "words",
]


@hook
def fourfold_commands() -> dict[str, Callable[..., Any]]:
    return {"download": download}
