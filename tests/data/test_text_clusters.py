"""Centres on a bag of words."""

import pytest

import fourfold as ff

CENTRES = {"hypothesis": {"use": "centres", "features": "bag-of-words"}, "agent.learning_element": "k-means"}


@pytest.mark.parametrize("seed", range(3))
def test_documents_do_not_all_join_one_cluster(seed):
    changes = CENTRES | {"experience": {"passes": 1, "batch": 4}, "measures.accuracy.points": 0}
    counts = ff.run("classify-text", set=changes, seed=seed).hypothesis.counts
    assert counts.max() < 0.6 * counts.sum()


def test_the_run_says_so_if_they_do():
    model = ff.Run(ff.Scenario.load("classify-text", set=CENTRES)).hypothesis
    for first, warns in ((1, False), (100, True)):
        model.counts[:] = first, 1, 1, 1
        assert any("one cluster" in one.title for one in model.exhibits(None, model)) == warns
