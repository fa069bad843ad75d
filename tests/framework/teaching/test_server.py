"""What the server answers, and what it refuses."""

import asyncio
import json

import pytest

import fourfold as ff
from fourfold.plugins.registry import Registry
from fourfold.teaching.server.guard import Guard
from fourfold.teaching.server.library import Library

SHORT = ["experience.episodes=640"]


def finish(server, run):
    while not (state := server.ask("train", run=run))["finished"]:
        pass
    return state


def fields_of(form):
    for field in form["fields"]:
        yield field["key"], field
        yield from fields_of(field)


def test_a_run_that_is_inspected_and_played_against_ends_with_the_same_weights(server):
    run = server.ask("open", scenario="checkers-lms", changes=SHORT)["id"]
    for _ in range(6):
        message = server.ask("step", run=run)["messages"][-1]
        assert "<figure" in server.ask("inspect", run=run, message=message)["html"]
        assert server.ask("play", run=run, moves=["11-15"], advise=True)["advice"]["candidates"]
        assert "sample game" in server.ask("learned", run=run)["html"]
    state, unwatched = finish(server, run), ff.run("checkers-lms", set=SHORT, threads=1)
    assert [value for _, value, _ in state["weights"]] == unwatched.hypothesis.parameters().tolist()
    assert (state["cycle"], len(state["messages"])) == (10, 4)  # the last cycle is there to look at


def test_the_agent_can_be_played_as_it_was_and_as_it_is(server):
    run = server.ask("open", scenario="checkers-lms", changes=SHORT)["id"]
    state = finish(server, run)
    assert state["stages"] == ["after 0 episodes", "after 64 episodes", "after 320 episodes"]
    early, late = (
        server.ask("play", run=run, stage=stage, moves=["11-15"], advise=True)["advice"]["candidates"][0]
        for stage in (0, None)
    )
    assert early["estimate"] == 0 and late["estimate"] == pytest.approx(sum(late["shares"].values()))
    assert abs(late["shares"]["bp"]) == pytest.approx(12 * abs(state["weights"][1][1]), abs=0.05)
    assert "11-18" in server.ask("play", run=run, moves=["11-18"])["error"]


def test_a_failed_run_gives_its_message_and_the_server_goes_on(server):
    run = server.ask("open", scenario="checkers-lms", changes=["agent.learning_element.rate=0.1"])["id"]
    assert "the weights ran away" in finish(server, run)["failure"]
    assert "<figure" in server.ask("inspect", run=run, message="feedback")["html"]
    server.ask("close", run=run)
    assert "no longer has this run" in server.ask("step", run=run)["error"]


def test_the_form_offers_the_parts_that_fit_with_their_options(server):
    form = server.ask("form", scenario="checkers-lms", changes=["agent.critic=lambda-return"])
    fields = dict(fields_of(form))
    assert "successor" in fields["agent.critic"]["choices"]
    assert "q-learning" not in fields["agent.critic"]["choices"]
    assert fields["agent.critic.values"]["choices"] == ["search", "hypothesis"]
    assert fields["agent.critic.lam"]["value"] == "0.7" and "λ" in fields["agent.critic.lam"]["help"]
    assert ff.Scenario.from_yaml(form["yaml"]).agent.critic.name == "lambda-return"


def test_the_form_survives_a_change_that_needs_another(server):
    changes = ["hypothesis={use: mlp, features: mitchell}"]
    form = server.ask("form", scenario="checkers-lms", changes=changes)
    assert "does not fit" in form["fault"]
    assert "backpropagation" in dict(fields_of(form))["agent.learning_element"]["choices"]
    changes.append("agent.learning_element=backpropagation")
    assert "yaml" in server.ask("form", scenario="checkers-lms", changes=changes)


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.example"},
        {"Host": "localhost:1"},
        {"Origin": "http://other.example"},
        {"Origin": "null"},
    ],
)
def test_foreign_hosts_and_origins_are_refused(server, headers):
    assert server.request("GET", "/", **headers)[0] == 403
    assert server.request("POST", "/api/scenarios", "{}", **headers)[0] == 403


def test_a_request_without_the_token_is_refused(server):
    assert len(server.root) > 32 and server.request("GET", "/main.js")[0] == 200
    for root in ("", server.root[:-1], f"{server.root}0", "/%C3%A9"):
        for method, path in (("GET", "/"), ("GET", "/main.js"), ("POST", "/api/scenarios")):
            status, text, _ = server.request(method, path, "{}", root=root)
            assert status == 403 and "printed" in text and server.root not in text


def test_the_address_that_a_browser_is_started_with_works_once():
    guard, sent = Guard(None, 1, "token"), []
    request = {"type": "http", "method": "GET", "path": guard.one_time_path()}

    async def send(message):
        sent.append(message)

    for _ in range(2):
        asyncio.run(guard(request | {"headers": [(b"host", b"localhost:1")]}, None, send))
    first, second = sent[::2]
    assert (b"location", b"/token/") in first["headers"] and second["status"] == 403


def test_a_misspelt_parent_is_placed_as_on_the_command_line(server, room, cli):
    (file := room / "misspelt.yaml").write_text("seed: 1\nextends: chekers-lms\n", encoding="utf-8")
    error = server.ask("open", scenario="misspelt.yaml")["error"]
    assert "misspelt.yaml, line 2: extends" in error and error in cli("validate", file.resolve()).err


def test_its_own_page_is_served_and_may_run_only_its_own_scripts(server):
    own = f"localhost:{server.port}"
    status, _, headers = server.request("GET", "/", Host=own, Origin=f"http://{own}")
    assert status == 200 and headers["content-security-policy"].startswith("default-src 'self';")
    for path in ("/messages.tsv", "/../app.py", "/%2e%2e/app.py"):
        assert server.request("GET", path)[0] == 404


def test_malformed_requests_are_refused(server):
    assert server.request("POST", "/api/open", "{}", **{"Content-Type": "text/plain"})[0] == 415
    assert server.request("POST", "/api/open", None, **{"Content-Length": str(2**21)})[0] == 413
    for body in ("{", "[]", json.dumps({"message": "__class__"})):
        assert server.request("POST", "/api/inspect", body)[0] == 400


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("plugins=[extra.py]", "is missing"),
        ("agent.critic=extra:Critic", "is missing"),
        ("task={use: !!python/name:extra.Task x}", "is not allowed"),
        ("extends=../outside.yaml", "unknown key"),
    ],
)
def test_no_code_is_loaded_for_the_browser(server, room, change, message):
    (room / "extra.py").write_text("open('ran', 'w')", encoding="utf-8")
    assert message in server.ask("open", scenario="grid-4x3", changes=[change])["error"]
    assert not (room / "ran").exists()


def test_no_file_outside_the_folder_is_read(server, room):
    outside = room.parent / "outside.yaml"
    outside.write_text("private: words", encoding="utf-8")
    (room / "heir.yaml").write_text("extends: ../outside.yaml", encoding="utf-8")
    (room / "saved").mkdir()
    (room / "saved" / "agent.npz").touch()
    (room / "saved" / "scenario.yaml").write_text("extends: ../../outside.yaml", encoding="utf-8")
    attempts = [
        {"scenario": "heir.yaml"},
        {"scenario": "messages.yaml", "changes": ["task.train=../outside.yaml"]},
        {"scenario": "messages.yaml", "changes": [f"task.test={room.parent / 'absent.tsv'}"]},
        {"scenario": "grid-4x3", "changes": ["start_from=.."]},
        {"scenario": "checkers-lms", "changes": ["measures.vs_random.opponent={use: saved, run: saved}"]},
    ]
    for attempt in attempts:
        assert "outside the folder" in server.ask("open", **attempt)["error"]
    for name in ("../outside.yaml", str(outside)):
        assert "there is no scenario" in server.ask("form", scenario=name)["error"]


def test_links_do_not_lead_out_of_the_folder(tmp_path):
    (folder := tmp_path / "room" / "mail" / "spam").mkdir(parents=True)
    (outside := tmp_path / "outside.yaml").write_text("extends: grid-4x3", encoding="utf-8")
    try:
        (folder / "letter.txt").symlink_to(outside)
        (tmp_path / "room" / "link.yaml").symlink_to(outside)
    except OSError:
        pytest.skip("this account may not make links")
    library = Library(Registry(), tmp_path / "room")
    assert library.own() == {}
    with pytest.raises(ff.InputError, match="outside the folder"):
        library.build(library.read("classify-text", [f"task.train={folder.parent}"]))


def test_a_port_that_is_taken_is_named(server, cli):
    status, _, err = cli("serve", "--port", server.port)
    assert status == 2 and f"cannot listen on port {server.port}" in err
