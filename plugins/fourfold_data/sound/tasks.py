"""Recognising spoken words, and testing that on speakers who were not heard in training."""

import re
from collections import Counter
from pathlib import Path, PurePosixPath

import numpy as np

from fourfold import InputError, Ints, Items, suggest
from fourfold_data.class_folders import ClassifyFiles, DataFile
from fourfold_data.corpora.downloads import fetch_all
from fourfold_data.dataset import Examples, Fraction
from fourfold_data.sound.reading import SOUND_SUFFIXES
from fourfold_data.splits.fingerprints import Fingerprints

SPEAKERS_SHOWN = 6


def speaker_of(file: DataFile, label: str) -> str:
    """The folder in CLASS/SPEAKER/FILE; or else the file's name, without its class and its last number."""
    path = PurePosixPath(file.name.casefold())
    if len(path.parts) > 2:
        return path.parts[1]
    words, class_words = (re.findall(r"[^\W_]+", text) for text in (path.stem, label.casefold()))
    for word in class_words:
        if word in words:
            words.remove(word)
    return re.sub(r"_?\d+$", "", "_".join(words))


def speakers_of(examples: Examples) -> Items | None:
    """Each recording's speaker. Names are taken for speakers only if each class has two or more."""
    speakers = list(map(speaker_of, examples.items, examples.labels))
    in_each_class = Counter(label for label, _ in set(zip(examples.labels, speakers, strict=True)))
    if min(in_each_class.values()) < 2 or len(set(speakers)) == len(speakers):
        return None
    return np.array(speakers)


class SpokenWords(ClassifyFiles):
    """Put short recordings in classes. It reads a folder for each class, or files named CLASS_SPEAKER_TAKE.

    Without `train`, it uses 600 recordings of the Free Spoken Digit Dataset, downloaded.
    """

    test_fraction: Fraction = 0.2
    """The share of the speakers that is held out, by the seed; or of the recordings, if they name none."""
    speaker: str | None = None
    """Hold out this one speaker, and train on all the others."""

    suffixes = SOUND_SUFFIXES

    def validate(self) -> None:
        super().validate()
        if self.speaker and self.test:
            raise InputError("'speaker' and 'test' do one job", "Leave one of them out.", key="speaker")

    def shipped(self) -> tuple[Examples, Examples | None]:
        paths = fetch_all("spoken-digits")
        files, labels = self.labelled_files(self.uses(paths[0].parent), paths)
        return Examples((DataFile.at(file, file.name) for file in files), labels), None

    def labelled_files(self, folder: Path, files: list[Path]) -> tuple[list[Path], list[str]]:
        if any(file.parent != folder for file in files):
            return super().labelled_files(folder, files)
        if not all("_" in file.stem for file in files):
            remedy = "Put each class in a folder of its own, or name the files CLASS_SPEAKER_TAKE."
            raise InputError("these recordings have no classes", remedy, file=folder)
        return files, [file.stem.partition("_")[0] for file in files]

    def _groups(self, examples: Examples, prints: Fingerprints, by_chance: bool) -> Ints:
        if (speakers := speakers_of(examples)) is None:
            self._speakers: list[str] = []
            return super()._groups(examples, prints, by_chance)
        names, numbers = np.unique(speakers, return_inverse=True)
        self._speakers = names.tolist()
        return numbers

    def _split(self, groups: Ints, has_test: bool) -> tuple[Ints, Ints]:
        if has_test:
            return super()._split(groups, has_test)
        if self.speaker and self.speaker.casefold() not in self._speakers:
            remedy = suggest(self.speaker.casefold(), self._speakers)
            raise InputError(f"no recordings are by '{self.speaker}'", remedy, key="speaker")
        if not self._speakers:
            self._note("The files' names show no speakers, so the test may hold voices that it has heard.")
            return super()._split(groups, has_test)
        is_tested = np.isin(groups, self._test_speakers())
        rest = np.flatnonzero(~is_tested)
        train, held = super()._split(np.unique(groups[rest], return_inverse=True)[1], has_test=True)
        held = rest[held] if len(held) else np.flatnonzero(is_tested)
        names = [self._speakers[number] for number in np.unique(groups[held])]
        listed = ", ".join(names[:SPEAKERS_SHOWN]) + (", …" if names[SPEAKERS_SHOWN:] else "")
        self._note(f"It is tested on {len(names):,} of the {len(self._speakers):,} speakers: {listed}.")
        return rest[train], held

    def _test_speakers(self) -> Ints:
        if not self.speaker:
            count = len(self._speakers)
            return self.rng.permutation(count)[: np.clip(round(self.test_fraction * count), 1, count - 1)]
        if not (self.validation or self.folds):
            self.test_sampling = "fixed"
        return np.array([self._speakers.index(self.speaker.casefold())])
