"""Ctrl-C ends a command with 130, wherever Python is when it comes."""

import signal
import subprocess
import sys
import time
import weakref

import pytest

import fourfold as ff
from fourfold.support.interrupts import exiting_on_ctrl_c

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it sends itself a POSIX signal")


def press(*_):
    signal.raise_signal(signal.SIGINT)


def in_a_callback():
    weakref.finalize(lambda: None, press)


def swallowed():
    try:
        press()
    except BaseException:
        return


def disguised():
    try:
        press()
    except KeyboardInterrupt:
        raise ImportError("initialisation failed") from None


@pytest.mark.parametrize("interrupt", [press, in_a_callback, swallowed, disguised])
def test_a_ctrl_c_is_never_lost_and_cleaning_up_is_left_alone(interrupt, capfd):
    done = []
    with pytest.raises(SystemExit) as stop, exiting_on_ctrl_c():
        try:
            interrupt()
            for _ in range(3000):
                time.sleep(0.01)
            done.append("work")
        finally:
            time.sleep(0.25)
            done.append("cleaning")
    assert (stop.value.code, done, capfd.readouterr().err) == (130, ["cleaning"], "")
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler


def test_ctrl_c_while_numba_compiles(tmp_path, cli):
    (tmp_path / "compiles.py").write_text(
        "import signal, time, weakref\n"
        "from numba.extending import overload\n"
        "from fourfold.kernels import kernel\n"
        "def inner(): pass\n"
        "@overload(inner)\n"
        "def typed():\n"
        "    weakref.finalize(lambda: None, signal.raise_signal, signal.SIGINT)\n"
        "    for _ in range(3000): time.sleep(0.01)\n"
        "@kernel('void()')\n"
        "def outer(): inner()\n"
    )
    outcome = cli("list", "--plugin", tmp_path / "compiles.py")
    assert outcome[:2] == (130, "") and "Traceback" not in outcome[2]


def test_a_first_cycle_is_not_waited_for(toy_cli, toy_yaml, tmp_path, monkeypatch):
    went_on = []
    monkeypatch.setattr(ff.Clock, "tick", lambda *_: (press(), went_on.append(True)))
    status, _, said = toy_cli("run", toy_yaml, "--out", tmp_path / "run")
    assert (status, went_on) == (130, []) and "fourfold resume" in said
    monkeypatch.undo()
    assert ff.resume(tmp_path / "run", plugins=[toy_yaml.with_suffix(".py")]).progress == 1


def test_ctrl_c_during_the_last_measurement(registry, toy_yaml, tmp_path, monkeypatch):
    messages = ff.Run.messages

    def pressing_at_the_end(run):
        yield from messages(run)
        press()

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt, match="resume"):
        patch.setattr(ff.Run, "messages", pressing_at_the_end)
        ff.run(toy_yaml, out=tmp_path / "run", plugins=registry)
    assert ff.resume(tmp_path / "run", plugins=registry).progress == 1


@pytest.mark.parametrize("command", [["-m", "fourfold"], ["fourfold"]])
def test_ctrl_c_while_the_command_loads(tmp_path, command):
    folder = tmp_path / "scripts"
    folder.mkdir()
    (folder / "fourfold").write_text("from fourfold.cli import main\nmain()\n")
    (folder / "pluggy.py").write_text(  # found first, and imported while the package loads
        "import signal, weakref\nweakref.finalize(lambda: None, signal.raise_signal, signal.SIGINT)\n"
    )
    done = subprocess.run([sys.executable, *command, "list"], cwd=folder, capture_output=True, check=False)
    assert (done.returncode, done.stdout, done.stderr) == (130, b"", b"")
