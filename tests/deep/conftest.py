"""Fixtures for the deep plugin."""

import pytest

import fourfold as ff
from fourfold.experiments import sweep
from fourfold.teaching.server.session import Session


@pytest.fixture
def every_command(tmp_path):
    """Check that a scenario resumes exactly, steps on the web page, and can be swept. Returns its page."""

    def call(scenario, changes, short, plugins=()):
        def load(**more):
            return ff.Scenario.load(scenario, set=changes | more, plugins=plugins)

        whole = {f"experience.{limit}": 2 * at for limit, at in short.items()}
        part = {f"experience.{limit}": at for limit, at in short.items()}
        unbroken = ff.run(load(**whole), out=tmp_path / "unbroken", threads=2)
        ff.run(load(**part), out=tmp_path / "resumed", threads=1)
        resumed = ff.resume(tmp_path / "resumed", set=whole, plugins=plugins)
        assert resumed.scores == unbroken.scores and resumed.clock == unbroken.clock
        assert (resumed.hypothesis.parameters() == unbroken.hypothesis.parameters()).all()

        assert len(sweep(load(**part), seeds=2, out=tmp_path / "sweep", jobs=1).settings[0].finished) == 2

        session = Session(load(**part))
        session.step(whole_cycle=True)
        page = "".join(session.inspect(message, None)["html"] for message in session.state()["messages"])
        while not session.state()["finished"]:
            session.train(until=1.0)
        assert not session.failure and session.learned()["html"]
        return page

    return call
