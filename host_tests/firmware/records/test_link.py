import json
import random
from binascii import crc32

from pocketpig.records.keys import COLLECTED
from pocketpig.records.lines import to_line
from pocketpig_tools.records.wire import LineReader, command
from pocketpig_tools.simulator.bench import UsbPort
from pocketpig_tools.simulator.staging import Stage
from pocketpig_tools.simulator.stand_ins.usb import Serial
from support.player import PIG, TO_MOVE


def test_a_line_is_ascii_json_that_ends_in_its_checksum():
    line = to_line({"event": "start", "rules": {"name": 'Co"chon é 🐷\n'}})
    record = json.loads(line.decode("ascii"))
    assert record["rules"]["name"] == 'Co"chon é 🐷\n'
    assert int(record["crc"], 16) == crc32(line[: line.rindex(b',"crc"')])


def test_events_carry_board_game_sequence_and_time(switch_on):
    player = switch_on("pig")
    player.roll(4)
    hello, start, roll = player.records
    assert hello["firmware"]
    assert start["rules"]["faces"] == [0, 2, 3, 4, 5, 6]
    assert (roll["board"], roll["game"], roll["seq"]) == (hello["board"], start["game"], 1)
    assert roll["ms"] > start["ms"] == 0


def test_games_stay_distinct_across_reboots_and_boards(switch_on):
    ids = []
    for seed in (1, 2):
        player = switch_on("piglet", seed=seed)
        for _ in range(2):
            player.play_out(hold_at=2)
            player.power_cycle()
        ids += [start["game"] for start in player.events("start")]
    assert len(set(ids)) == len(ids) == 4


def test_noise_on_the_port_is_ignored(switch_on):
    player = switch_on("pig")
    player.wait_for(*TO_MOVE)
    bad_commands = (
        command("send") + command("safe", journal="x", number=1) + command("motion", ms=[])
    )
    player.simulator.send(random.Random(1).randbytes(3000) + b"x" * 2000 + bad_commands)
    player.roll(4)
    player.run(3)
    assert player.moves(0) == ["roll"]
    assert player.ask("status")


def test_an_unfinished_game_cannot_be_called_safe(switch_on):
    player = switch_on("pig")
    player.wait_for(*TO_MOVE)
    player.simulator.send(command("safe", journal=player.records[0]["journal"], number=1))
    assert player.ask("hello")["collected"] == 0


def test_a_game_is_sent_whole_though_a_rewrite_moves_it_meanwhile():
    def sent(rewrite_after):
        cable, dice = UsbPort(connected=True), random.Random(1)
        port = Serial(cable)
        port.write_timeout = port.timeout = 0
        stage = Stage(port=port)
        for _ in range(20):
            stage.whole_game(PIG, dice)
        wanted = {"journal": "abcdef", "number": stage.journal.newest, "from": 0}
        cable.to_gadget += command("send", **wanted)
        rewrites = stage.nvm.erases
        for step in range(1000):
            stage.link.update()
            while step == rewrite_after and stage.nvm.erases == rewrites:
                stage.journal.set(COLLECTED, 1 - stage.journal.values[COLLECTED])
        return {r["seq"]: r for r in LineReader().feed(cable.take()) if "seq" in r}

    whole = sent(rewrite_after=None)
    assert whole[max(whole)]["event"] == "sent"
    assert sent(rewrite_after=40) == whole
