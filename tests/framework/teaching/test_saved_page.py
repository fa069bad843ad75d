"""`explain --out` writes one page, and loses nobody's file."""

import html
import re

import pytest


def test_the_page_needs_no_other_file_and_can_be_written_again(cli, tmp_path):
    page = tmp_path / "week 1" / "cycle.html"
    for cycle in (1, 2):
        assert cli("explain", "grid-4x3", "--cycle", cycle, "--out", page).status == 0
    text = page.read_text(encoding="utf-8")
    assert "cycle 2, after" in text and "4. Learning element" in text and "Task, T" in text
    assert set(re.findall(r'(?:src|href)="(\w*)', text)) == {"data"}


def test_markup_stays_text(cli, room, markup, tmp_path):
    cli("explain", room / "messages.yaml", "--out", tmp_path / "page.html")
    text = (tmp_path / "page.html").read_text(encoding="utf-8")
    assert html.escape(markup) in text and "<img src=x" not in text and "<i>spam" not in text


@pytest.mark.parametrize(("name", "message"), [("mine.html", "did not write it"), ("", "not a file")])
def test_a_users_file_or_folder_is_left_alone(cli, tmp_path, name, message):
    (mine := tmp_path / "mine.html").write_text("<!doctype html>My notes", encoding="utf-8")
    status, _, err = cli("explain", "grid-4x3", "--out", tmp_path / name)
    assert status == 2 and message in err and mine.read_text(encoding="utf-8").endswith("My notes")
