"""Reading a sound file."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from fourfold import InputError, require

SOUND_SUFFIXES = (".wav", ".flac", ".ogg", ".mp3", ".aiff", ".aif")
"""The endings of the sound files that can be read."""
LONGEST = 600  # seconds
MOST_SAMPLES = 2**27  # in all its channels
SHORTEST = 0.1  # seconds; a shorter recording is padded with silence


def read_sound(path: Path, rate: int) -> NDArray[np.float32]:
    """A recording as one channel with `rate` samples a second, scaled so that its peak is 1."""
    soundfile, soxr = require("soundfile", extra="sound"), require("soxr", extra="sound")
    try:
        with path.open("rb") as content, soundfile.SoundFile(content) as file:
            if file.frames > min(LONGEST * file.samplerate, MOST_SAMPLES // file.channels):
                cause = f"this is over the limit of {LONGEST} seconds or {MOST_SAMPLES:,} samples"
                raise InputError(cause, "Cut it into a file for each example.", file=path)
            samples, its_rate = file.read(dtype="float32", always_2d=True).mean(axis=1), file.samplerate
    except (OSError, soundfile.SoundFileError) as error:
        raise InputError(
            "this cannot be read as sound", "Save it as WAV, or remove it.", file=path
        ) from error
    if not len(samples) or not np.isfinite(samples).all():
        raise InputError("this recording is empty or damaged", "Remove it.", file=path)
    samples = samples if its_rate == rate else soxr.resample(samples, its_rate, rate)
    samples = np.pad(samples, (0, max(0, round(SHORTEST * rate) - len(samples))))
    return np.asarray(samples / (np.abs(samples).max() or 1), np.float32)
