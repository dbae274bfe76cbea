"""The page in Chromium, collecting from a gadget through a stand-in for Web Serial."""

import random

import pytest

from pocketpig.games.boolean import rules as boolean
from pocketpig.records.keys import COLLECTED
from pocketpig_tools.records.logs import load_log
from pocketpig_tools.simulator.bench import Nvm
from pocketpig_tools.simulator.staging import Stage, journal_in
from support.journals import events_in
from support.logs import as_log
from support.phone import CLOCK, FILL
from support.player import PIG

pytestmark = pytest.mark.slow

ANDROID = "Object.defineProperty(navigator, 'userAgent', {value: 'Linux; Android 14'})"


@pytest.fixture
def phone(context, visit):
    context.add_init_script(path=CLOCK.with_name("web_serial.js"))
    phone = visit()
    phone.open_games()
    return phone


def played(games):
    stage, dice = Stage(), random.Random(1)
    for number in range(games):
        stage.whole_game(boolean.Rules((0, 2, 4, 7, 8), False) if number == 1 else PIG, dice)
    return stage


def carry(phone, machine, until, seconds=0.05):
    """Bytes both ways, while time passes for both."""
    for _ in range(3000):
        if until in phone.page.locator("#games").inner_text():
            return
        sent, is_ready = phone.page.evaluate("(got) => cable.swap(got)", list(machine.receive()))
        if hasattr(machine, "bench"):
            machine.bench.data.connected = is_ready
        machine.send(bytes(sent))
        machine.run(seconds)
        phone.run(0.05)
    raise TimeoutError(phone.page.locator("#games").inner_text())


def check_saved(phone, stage, path):
    phone.tap("Close")
    games = load_log(phone.save_games(path)).games
    numbers = range(1, stage.journal.newest + 1)
    assert [list(game.events.values()) for game in games] == [
        events_in(stage.journal, number) for number in numbers
    ]
    assert path.read_text().count('"event":"end"') == len(numbers)


def test_games_come_once_through_an_unplugging_and_live_play_is_told(phone, switch_on, tmp_path):
    stage = played(4)
    player = switch_on(nvm=Nvm(stage.nvm.content))
    phone.tap("Connect a gadget")
    carry(phone, player.simulator, "Collecting")
    phone.page.evaluate("cable.unplug()")
    carry(phone, player.simulator, "The gadget was unplugged")
    phone.tap("Connect a gadget")
    carry(phone, player.simulator, "Following")
    assert player.journal.values[COLLECTED] == 4
    assert phone.page.evaluate("cable.baudRate") != 1200

    for button in ("hold", "hold", "roll"):
        player.load_dice(*[4] * (button == "roll"))
        player.simulator.set_button(button, True)
        player.simulator.run(0.1)
        player.simulator.set_button(button, False)
        player.simulator.run(3)
    carry(phone, player.simulator, "You roll 4: 4 in hand.")
    phone.tap("Disconnect")
    carry(phone, player.simulator, "Disconnected")
    assert "Game 4" in phone.view()
    check_saved(phone, stage, tmp_path / "games.jsonl")


def test_an_overrun_is_not_an_unplugging_and_a_removed_game_stays_away(phone, switch_on, tmp_path):
    stage = played(3)
    player = switch_on(nvm=Nvm(stage.nvm.content))
    phone.tap("Connect a gadget")
    carry(phone, player.simulator, "Collecting")
    phone.page.evaluate("cable.overrun()")
    carry(phone, player.simulator, "Following the gadget's play. Games stored: 3")
    phone.tap("Disconnect")
    carry(phone, player.simulator, "Disconnected")
    phone.go_to("Game 2")
    phone.tap("Remove this game")
    phone.tap("Connect a gadget")
    carry(phone, player.simulator, "Following the gadget's play. Games stored: 0")
    assert "Boolean" not in phone.view()


def test_no_game_is_called_safe_while_storage_is_full(phone, switch_on, tmp_path):
    stage = played(2)
    player = switch_on(nvm=Nvm(stage.nvm.content))
    phone.page.evaluate(FILL)
    phone.tap("Connect a gadget")
    carry(phone, player.simulator, "could not be stored")
    player.run(1)
    assert not player.journal.values[COLLECTED]
    phone.tap("Connect a gadget")
    carry(phone, player.simulator, "Collecting")
    carry(phone, player.simulator, "could not be stored")
    player.run(1)
    assert not player.journal.values[COLLECTED]
    phone.page.evaluate("makeRoom()")
    phone.tap("Connect a gadget")
    carry(phone, player.simulator, "Following")
    check_saved(phone, stage, tmp_path / "games.jsonl")


def test_the_gadgets_faults_are_shown(phone, switch_on):
    player = switch_on(settings={"MAX_MA": "<b>lots</b>"})
    player.bench.data.connected = False
    player.run(1)
    phone.tap("Connect a gadget")
    carry(phone, player.simulator, "The gadget says:")
    assert phone.page.locator("#live b").count() == 0


class Console:
    def receive(self):
        return b"\x1b]0;\xf0\x9f\x90\x8dcode.py | 10.2.1\x1b\\\r\n>>> "

    def send(self, data):
        assert b"safe" not in data

    def run(self, seconds):
        pass


@pytest.mark.parametrize(
    ("fault", "said"),
    [
        ("", "It has two, so connect again"),
        ("cable.isBusy = true", "Close any program or tab that has it"),
        ("cable.isBusy = true", "dialout"),
        (f"{ANDROID}, cable.isChosen = false", "Most Android phones"),
        ("cable.isChosen = false", "No port was chosen"),
        ("Object.defineProperty(navigator, 'serial', {value: null})", "cannot talk to a gadget"),
    ],
    ids=["console", "busy", "on Linux", "on Android", "none chosen", "no Web Serial"],
)
def test_each_fault_has_a_sentence_and_leaves_the_port_closed(phone, fault, said):
    phone.page.evaluate(f"void ({fault or 0})")
    phone.tap("Connect a gadget")
    carry(phone, Console(), said)
    assert not phone.page.evaluate("cable.ready")
    assert phone.page.get_by_role("button", name="Connect a gadget").is_visible()


@pytest.mark.on_target
def test_the_emulated_chips_games_come_whole(phone, tmp_path):
    from support import chip

    if not chip.BUILDS:
        pytest.skip(chip.NO_BUILD)
    stage = played(3)
    rig = chip.boot(chip.flashed(tmp_path / "drive"), stage.nvm)
    carry(phone, rig, "Connect a gadget")
    phone.page.evaluate("performance.now = () => 0")  # The emulator is slower than its patience.
    phone.tap("Connect a gadget")
    carry(phone, rig, "Following")
    assert journal_in(Nvm(rig.nvm)).values[COLLECTED] == 3
    phone.page.reload()
    phone.start()
    phone.open_games()
    check_saved(phone, stage, tmp_path / "games.jsonl")


@pytest.fixture
def _no_values(server):
    server.site = {name: file for name, file in server.site.items() if "values-" not in name}


@pytest.mark.usefixtures("_no_values")
def test_part_of_a_game_that_could_not_be_judged_is_not_taken_for_all_of_it(
    phone, switch_on, tmp_path
):
    stage = played(1)
    player = switch_on(nvm=Nvm(stage.nvm.content))
    hello = player.ask("hello")
    game = {"board": hello["board"], "game": f"{hello['journal']}-1"}
    part = [
        event | game | {"seq": seq} for seq, event in enumerate(events_in(stage.journal, 1)[:9])
    ]
    (tmp_path / "part").write_text(as_log(part))
    phone.page.locator("#file").set_input_files(tmp_path / "part")
    phone.until("notice.innerText.includes('404')")
    phone.tap("Connect a gadget")
    carry(phone, player.simulator, "Games stored: 1")
    phone.tap("Close")
    phone.tap("My games")
    with phone.page.expect_download() as download:
        phone.tap("Save games")
    [saved] = load_log(download.value.path()).games
    assert list(saved.events.values()) == events_in(stage.journal, 1)
    phone.errors.clear()


def test_no_port_is_opened_while_the_stored_games_cannot_be_read(phone):
    phone.page.evaluate("IDBObjectStore.prototype.getAll = null")
    phone.tap("Connect a gadget")
    phone.until("notice.innerText.includes('be read') && connect.innerText != 'Disconnect'")
    assert phone.page.evaluate("cable.baudRate") is None
