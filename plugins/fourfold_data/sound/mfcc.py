"""Mel-frequency cepstral coefficients: the classic features of speech."""

from typing import Annotated, Any

import numpy as np
from pydantic import Field

from fourfold import Features, Floats, Items, Positive, Rows, require
from fourfold_data.sound.reading import read_sound
from fourfold_data.sound.tasks import SpokenWords

FULL_SCALE = 2**15  # the library expects samples in the range of 16-bit integers
DECIBELS = 10 / np.log(10)  # in one unit of log energy


class MFCC(Features):
    """A bias, and the shape of the spectrum in each of a few equal slices of a recording.

    Each is scaled to mean 0 and standard deviation 1 on the training data.
    """

    coefficients: Annotated[int, Field(ge=1, le=23)] = 13
    """How many numbers describe a spectrum. The first is its loudness."""
    slices: Annotated[int, Field(ge=1, le=1000)] = 5
    """How many parts the recording is cut into. With 1, the order of its sounds is lost."""
    silence: Positive = 30.0
    """Sound at either end is cut off if it is this many decibels below the loudest."""
    sample_rate: Annotated[int, Field(ge=4000, le=48000)] = 8000
    """Every recording is first converted to this many samples a second."""

    saves = ("mean", "deviation")
    libraries = ("kaldi-native-fbank", "soundfile", "soxr")

    @property
    def note(self) -> str:
        return (
            "A slice is a stretch of the recording. c0 is its loudness, and c1, c2, … describe the shape of "
            "its spectrum. Each is scaled: 0 is the training mean, and 1 is a standard deviation above it."
        )

    def setup(self, task: SpokenWords) -> None:
        self._kaldi = require("kaldi_native_fbank", extra="sound")
        places = np.ndindex(self.slices, self.coefficients)
        self.names = ["(bias)", *(f"c{number} in slice {part + 1}" for part, number in places)]
        self._known: dict[str, Floats] = {}  # by the file's hash

    def fit(self, task: SpokenWords) -> None:
        table = self._table(task.items)
        self.mean, self.deviation = table.mean(axis=0), np.maximum(table.std(axis=0), 1e-6)

    def rows(self, items: Any) -> Rows:
        return Rows.from_dense(np.insert((self._table(items) - self.mean) / self.deviation, 0, 1.0, axis=1))

    def frames(self, samples: Any) -> Floats:
        """A row of coefficients for every hundredth of a second."""
        options = self._kaldi.MfccOptions()
        options.num_ceps, framing = self.coefficients, options.frame_opts
        framing.samp_freq, framing.dither, framing.snip_edges = self.sample_rate, 0, False
        mfcc = self._kaldi.OnlineMfcc(options)
        mfcc.accept_waveform(self.sample_rate, (samples * FULL_SCALE).tolist())
        mfcc.input_finished()
        return np.array([mfcc.get_frame(number) for number in range(mfcc.num_frames_ready)], np.float64)

    def summary(self, frames: Floats) -> Floats:
        """Cut off the silence, and average the frames in each slice of the rest."""
        loudness = DECIBELS * frames[:, 0]
        loud = np.flatnonzero(loudness > loudness.max() - self.silence)
        word = frames[loud[0] : loud[-1] + 1]
        word = word.repeat(self.slices, axis=0) if len(word) < self.slices else word
        return np.concatenate([part.mean(axis=0) for part in np.array_split(word, self.slices)])

    def _table(self, files: Items) -> Floats:
        for file in files:
            if file.sha256 not in self._known:
                self._known[file.sha256] = self.summary(self.frames(read_sound(file.path, self.sample_rate)))
        return np.array([self._known[file.sha256] for file in files]).reshape(len(files), self.width - 1)
