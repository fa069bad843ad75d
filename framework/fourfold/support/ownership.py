"""Fourfold replaces only files that it wrote. It knows each by a mark in its content, not by its name."""

import os
import re
from pathlib import Path

from fourfold.support.errors import InputError

HEAD_BYTES = 2**16  # a mark is near the start

# Each mark is a pattern that the start of the file matches, in every release.
JSON = rb'\{\s*"format": \d+,\s*"(scenario|seed|name|settings)": '
EVENTS = rb'\{"format": \d+,'
PAGE = rb'<!doctype html>.*<meta name="fourfold-format"'
SCENARIO = rb"format: \d+\n"
CURVE = rb"episodes,steps,[^\n]*format\r?\n"
ANSWERS = rb"[^\n]*,fourfold_answer(,fourfold_probability)?\n"
TRIALS = rb"seed,status\b"
GRADEBOOK = rb"\xef\xbb\xbfstudent,(id,late,submitted,)?score,max_score,outcome,file,[^\n]*,feedback\n"
LAB_FEEDBACK = rb"[^\n]*\nLab [^\n]*: \S+ of \S+ points\n"
GRADESCOPE = rb'\{\n  "score": \S+\n  "output": "Graded '


def has_mark(file: Path, mark: bytes) -> bool:
    """Whether a file is there, and Fourfold wrote it."""
    try:
        with file.open("rb") as content:
            return bool(re.match(mark, content.read(HEAD_BYTES), re.DOTALL))
    except OSError:
        return False


def check_replaceable(file: Path, mark: bytes | None = None) -> None:
    """Insist that writing here loses nobody's work: the file is new or empty, or it has the mark."""
    is_taken = file.stat().st_size > 0 if file.is_file() else os.path.lexists(file)
    if is_taken and not (mark and has_mark(file, mark)):
        remedy = "Fourfold replaces only its own files. Move it away, and give the same command again."
        raise InputError("this file is in the way, and Fourfold did not write it", remedy, file=file)
