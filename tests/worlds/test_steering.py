from xml.etree import ElementTree

import numpy as np
import pytest

import fourfold as ff
import fourfold_worlds as worlds
from fourfold_worlds.steering import road

NO_PREVIEW = {"measures.preview": None}


@pytest.fixture
def task():
    task = worlds.Steering()
    return ff.wire(task, ff.Context(task))


def on_road(scenario, seeds, changes=NO_PREVIEW):
    runs = [ff.run(scenario, seed=seed, set=changes) for seed in seeds]
    return np.mean([run.scores["on_road"].value for run in runs])


def teacher_drives(task, poses, steps):
    for _ in range(steps):
        bends = task.bends(poses)
        poses = road.move(poses, task.teacher(poses, bends), bends)
    return poses


@pytest.fixture(scope="module")
def five_seeds():
    return on_road("steering", range(5)), on_road("steering-undisplaced", range(5))


def test_displaced_starts_teach_the_car_to_recover():
    displaced = on_road("steering", [0])
    assert displaced >= 0.95
    assert on_road("steering-undisplaced", [0]) <= displaced - 0.1


@pytest.mark.slow
def test_they_do_so_over_five_seeds(five_seeds):
    displaced, undisplaced = five_seeds
    assert displaced >= 0.95
    assert undisplaced <= displaced - 0.1


@pytest.mark.slow
@pytest.mark.xfail(
    strict=True, raises=AssertionError, reason="the gap is 19.4 points here, and 16.5 over 20 seeds"
)
def test_they_are_worth_the_twenty_points_that_were_expected(five_seeds):
    displaced, undisplaced = five_seeds
    assert undisplaced <= displaced - 0.2


def test_meeting_its_own_mistakes_teaches_it_too():
    changes = NO_PREVIEW | {
        "agent.problem_generator.steps": 20,
        "experience.episodes": 1000,
        "experience.batch": 10,
    }
    assert on_road("steering-undisplaced", [0], changes) >= 0.9


def test_the_teacher_keeps_to_the_centre_line_and_returns_to_it(task):
    poses = road.centred(np.arange(50))
    assert not teacher_drives(task, poses, 200)[:, [road.OFFSET, road.HEADING]].any()
    poses[:, road.OFFSET] = np.linspace(-1, 1, 50)
    assert np.abs(teacher_drives(task, poses, 50)[:, road.OFFSET]).max() < 0.02


def test_a_car_that_never_steers_leaves_every_road():
    changes = {"hypothesis": {"use": "linear", "features": "retina"}, "agent.learning_element": "none"}
    assert on_road("steering", [0], changes | {"experience.episodes": 0}) == 0


def test_a_car_right_of_centre_sees_the_road_to_its_left(task):
    poses = road.centred(np.array([7, 7]))
    poses[:, road.OFFSET] = 1, -1
    images = task.photograph(poses)
    assert images.shape == (2, 30, 32)
    from_right, from_left = (np.flatnonzero(image[-1] < 115).mean() for image in images)
    assert from_right < 13 < 18 < from_left


def test_hills_of_outputs_keep_the_steering():
    wanted = np.linspace(-0.08, 0.08, 41)
    assert road.steering_of(road.hills(wanted)) == pytest.approx(wanted, abs=0.001)


def test_only_the_critic_sees_the_teacher(task):
    assert task.view("critic").teacher is road.teacher
    assert not hasattr(task.view("all"), "teacher")


def test_measuring_more_often_changes_nothing_and_the_pictures_are_well_formed():
    short = NO_PREVIEW | {"experience.episodes": 500, "measures.on_road.drives": 2}
    seldom, often = (ff.run("steering", set=short | {"measures.on_road.points": n}) for n in (0, 5))
    assert np.array_equal(seldom.hypothesis.weights, often.hypothesis.weights)
    shown = {type(exhibit): exhibit for exhibit in often.exhibits()}
    for picture in (shown[ff.Picture], *shown[ff.Replay].frames, often.task.draw(often.lesson.item[0])):
        assert len(ElementTree.fromstring(picture.svg)) > 1
