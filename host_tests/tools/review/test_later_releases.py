"""Logs with kinds and events that this release does not know."""

import pytest

from pocketpig.games.boolean import rules as boolean
from pocketpig.records.lines import to_line
from pocketpig_tools.catalogue.kinds import commentary_of
from pocketpig_tools.log.collector import Collector
from pocketpig_tools.log.log_file import LogFile
from pocketpig_tools.records.logs import load_log
from pocketpig_tools.review.report import Report
from support.logs import as_log, game_records
from support.player import PIG

GAME = game_records(PIG)
BOOLEAN_GAME = game_records(boolean.Rules((0, 2, 4, 7, 8), False))
ENVELOPE = {"board": "00", "game": "abc-1"}
CHESS = [
    {"event": "start", "kind": "chess", "seq": 0} | ENVELOPE,
    {"event": "roll", "castles": True, "seq": 1} | ENVELOPE,
    {"event": "end", "seq": 2} | ENVELOPE,
]


def with_event(game, place, **fields):
    records = [*game[:place], ENVELOPE | fields, *game[place:]]
    return [record | {"seq": seq} for seq, record in enumerate(records)]


def verdict_on(game, tmp_path):
    (tmp_path / "log").write_text(as_log(game))
    return Report(load_log(tmp_path / "log")).verdicts[0]


@pytest.mark.parametrize("game", [CHESS, with_event(GAME, 3, event="cheer")], ids=["kind", "event"])
def test_it_is_collected_whole(tmp_path, game):
    hello = {"event": "hello", "board": "00", "journal": "abc", "firmware": "9", "model": "x"}
    hello |= {"oldest": 1, "newest": 1, "events": len(game), "sending": False, "collected": 0}
    with LogFile(tmp_path / "log") as log:
        lines = b"".join(to_line(record | {"ms": 0}) for record in [hello, *game])
        assert b'"safe"' in Collector(log, commentary_of, lambda _: None).exchange(lines, 0)
    assert len(load_log(tmp_path / "log").games[0].events) == len(game)


def test_an_unknown_kind_gets_a_plain_note_in_all_three(pocketpig, tmp_path):
    (tmp_path / "log").write_text(as_log(CHESS, game_records(PIG, number=2)))
    page, sheet = tmp_path / "page.html", tmp_path / "games.csv"
    out = pocketpig("review", tmp_path / "log", "--html", page, "--csv", sheet).out
    assert "Flagged" not in out
    for text in (out, page.read_text(encoding="utf-8"), sheet.read_text(encoding="utf-8")):
        assert "does not know games of the kind" in text


@pytest.mark.parametrize("place", [1, 5, len(GAME) - 1, len(GAME)])
def test_an_unknown_event_is_passed_over_with_a_note(tmp_path, place):
    plain = verdict_on(GAME, tmp_path)
    verdict = verdict_on(with_event(GAME, place, event="cheer"), tmp_path)
    assert (verdict.result, verdict.split, verdict.flaw) == (plain.result, plain.split, "")
    assert "'cheer'" in verdict.note


def test_a_game_that_an_unknown_event_changed_is_not_called_illegal(tmp_path):
    verdict = verdict_on(with_event(GAME[:1] + GAME[2:], 1, event="steal"), tmp_path)
    assert (verdict.result, verdict.flaw) == ("unknown", "")
    assert "past the event 'steal'" in verdict.note


def test_a_field_that_is_new_to_a_known_event_is_ignored(tmp_path):
    assert verdict_on([record | {"mood": 1} for record in GAME], tmp_path).flaw == ""


@pytest.mark.parametrize("game", [GAME, BOOLEAN_GAME], ids=["pig", "boolean"])
def test_a_game_lost_from_any_event_on_is_incomplete_and_never_illegal(tmp_path, game):
    for seq in (*range(1, 9), *range(len(game) - 4, len(game))):
        gap = ENVELOPE | {"event": "gap", "to_the_end": True, "seq": seq}
        assert verdict_on([*game[:seq], gap], tmp_path).result == "incomplete"


def test_a_gap_that_begins_within_a_move_leads_on_to_its_position(tmp_path):
    turns = [record["seq"] for record in BOOLEAN_GAME if record["event"] == "turn"]
    first = turns[0]
    rules = boolean.Rules((0, 2, 4, 7, 8), False)
    game = rules.new_game(0)
    for record in BOOLEAN_GAME[1:first]:
        game.apply(game.move_behind(record))
    gap = {"event": "gap", "missing": 1, "position": list(game.snapshot()), "seq": first}
    verdict = verdict_on(
        [*BOOLEAN_GAME[:first], ENVELOPE | gap, *BOOLEAN_GAME[first + 1 :]], tmp_path
    )
    assert (verdict.result, verdict.flaw) == ("incomplete", "1 events did not fit in the gadget")
