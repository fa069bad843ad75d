"""Printed figures hide neither a small value nor a small difference."""

import numpy as np
import pytest

import fourfold as ff
from fourfold.display.terminal import show


@pytest.mark.parametrize(
    ("figures", "text"),
    [
        ((0.5, 0.4, 0.6), "0.500 (0.400 to 0.600)"),
        ((0, 0, 0), "0.000"),
        ((1.3e-10, 1.1e-10, 1.5e-10), "1.3e-10 (1.1e-10 to 1.5e-10)"),
        ((0.9997, 0.998, 1), "0.9997 (0.998 to 1.000)"),
        ((1e6 + 0.02, 1e6 + 0.01, 1e6 + 0.03), "1,000,000.02 (1,000,000.01 to 1,000,000.03)"),
        ((0.745, 0.745 - 1e-15, 0.745 + 1e-15), "0.745"),
    ],
)
def test_a_score_as_text(figures, text):
    assert str(ff.Score(*figures, 10)) == text


def test_a_wrong_answer_does_not_look_like_its_label(capsys):
    show(ff.Table("", ["label", "answer", "weight"], [[1e9 + 0.25, 1e9 - 0.25, 0.123456]]))
    assert capsys.readouterr().out.split()[3:] == ["1,000,000,000", "999,999,999.8", "0.1235"]


def test_the_mean_of_successes_has_an_interval_within_0_and_1():
    assert ff.Score.of_mean(np.arange(20) > 0).high == 1 and ff.Score.of_mean(np.arange(20) < 1).low == 0
