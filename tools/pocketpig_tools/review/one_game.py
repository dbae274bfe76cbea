"""One game as plain data, told from one person's side. MicroPython can run this.

`web/page/review/types.d.ts` lists the keys.
"""

from __future__ import annotations

from pocketpig_tools.games.api.mistakes import grade_of, percentage_points
from pocketpig_tools.games.api.verdict import RESULTS
from pocketpig_tools.records.naming import PERSON
from pocketpig_tools.wording.commentary import player_names, with_a_capital

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pocketpig_tools.games.api.judged import Judged, Option
    from pocketpig_tools.games.api.verdict import Part, Verdict
    from pocketpig_tools.records.wire import Record

WORST_SHOWN = 5
# The chance of winning that all of a game's mistakes gave up. Holding at 20 gives up about 0.04.
_WELL_BELOW, _FAIRLY_WELL_BELOW = 0.03, 0.10
_LUCK_WORTH_A_WORD = 0.2
_OF_THE_SPLIT = (
    "Start is your chance before the first roll. Luck is how far the dice moved it, and skill how "
    "far both sides' mistakes did. They add up to 100 for a win, and 0 for a loss."
)


def row(part: Part, person: str) -> Record:
    """What a list of games shows of it."""
    verdict, outcome = part.verdict, part.outcome()
    ending = f"{outcome}{' ' if outcome == part.result else ', '}{part.score()}".rstrip(", ")
    flaw = "" if verdict.is_in_progress else verdict.flaw
    return {
        "number": verdict.number,
        "seat": part.seat,
        "person": person,
        "date": verdict.date[:16].replace("T", " "),
        "title": f"{verdict.name}, against {part.rivals()}: {ending}.",
        "verdict": plain_verdict(part),
        "notes": [f"{with_a_capital(words)}." for words in (flaw, verdict.note) if words],
    }


def plain_verdict(part: Part) -> str:
    """Such as "You played well, and were lucky". Nothing, if no decision of theirs was judged."""
    if not part.decisions:
        return ""
    is_good = part.given_up < _FAIRLY_WELL_BELOW
    how = "well" if part.given_up < _WELL_BELOW else "fairly well"
    play = f"You played {how if part.mistakes else 'perfectly'}"
    play = play if is_good else "You made costly mistakes"
    if part.result not in RESULTS:
        return f"{play}, as far as the game went."
    if not part.verdict.split:
        return f"{play}."
    luck = part.split()[1]
    if abs(luck) < _LUCK_WORTH_A_WORD:
        return f"{play}, and luck had little part in it."
    joining = "and" if (luck > 0) == is_good else "but"
    return f"{play}, {joining} were {'lucky' if luck > 0 else 'unlucky'}."


def players_seen_from(part: Part) -> tuple[str, ...]:
    """What its story calls each seat."""
    verdict = part.verdict
    names = [name or usual for name, usual in zip(verdict.names, player_names(list(verdict.seats)))]
    return tuple(["You" if seat == part.seat else name for seat, name in enumerate(names)])


def explored(part: Part, told: Verdict | None) -> Record:
    """All but its `row`. If it was not `told`, its only steps are the mistakes."""
    verdict, split = part.verdict, part.rounded_split(1)
    mistakes = told.part(part.seat).mistakes if told else part.mistakes
    if told:
        made = {each.step: each for each in told.judged if each.player == part.seat}
        steps = [_step(told, at, made.get(at)) for at in range(len(told.steps))]
    else:
        steps = [_decision(each) for each in sorted(mistakes, key=lambda each: each.step)]
    figures = ["Start {:.1f}, luck {:+.1f}, skill {:+.1f}.".format(*split)] if split else []
    if part.decisions:
        figures.append(
            f"{part.optimal} of {part.decisions} decisions were optimal. "
            f"Mistakes cost {percentage_points(part.given_up)}."
            if mistakes
            else f"Every decision was optimal ({part.decisions})."
        )
    return {
        "figures": figures,
        "explanation": _OF_THE_SPLIT if told and split else "",
        "chances": [round(100 * part.own_chance(each)) for each in (told or verdict).chances],
        "steps": steps,
        "worst": [each.step for each in mistakes],
        "retries": [retry(part, told, each) for each in mistakes[:WORST_SHOWN]] if told else [],
        "story": story(told.part(part.seat), [part.seat]) if told else [],
        "names": [
            {"seat": seat, "name": verdict.names[seat]}
            for seat, who in enumerate(verdict.seats or [PERSON])
            if who == PERSON
        ],
    }


def retry(part: Part, told: Verdict, mistake: Judged) -> Record:
    """The position before a mistake, with what there is to say of each move."""
    options = mistake.options()
    best = max(options, key=lambda option: option.chance)
    return {
        "number": part.verdict.number,
        "seat": part.seat,
        "at": mistake.step,
        "mistake": f"Game {part.verdict.number}: {mistake.in_words()}",
        "standing": told.steps[mistake.step].standing,
        "question": f"{part.verdict.name}, {mistake.where()}. Which is best?",
        "moves": [
            _move(option) | {"answer": _answer(option, best), "is_best": not option.cost}
            for option in options
        ],
    }


def story(part: Part, seats: list[int]) -> list[str]:
    """A line for each turn, and under it one for each decision that these seats made in it."""
    told = part.verdict
    made: dict[int, list[str]] = {}
    for each in told.judged:
        if each.player in seats:
            who = f"player {each.player + 1}: " if len(seats) > 1 else ""
            made.setdefault(each.step, []).append(f"  {who}{each.in_words()}")
    lines = [told.opening] if told.opening else []
    player, turn = None, 0
    for at, step in enumerate(told.steps):
        words = " ".join(step.sentences)
        if step.title:
            words = f"{step.title}: {words}"
            if at + 2 < len(told.chances):
                words += f" Chance: {part.own_chance(told.chances[at + 1]):.0%}."
        if step.player is not None and step.player == player:
            lines[turn] += f" {words}"
        elif words:
            player, turn = step.player, len(lines)
            lines.append(words)
        lines += made.get(at, [])
    return lines


def _step(told: Verdict, at: int, made: Judged | None) -> Record:
    step = told.steps[at]
    words = " ".join(step.sentences) or "That is the end."
    data = {"at": at, "standing": step.standing, "words": words}
    return data | _decision(made) if made else data


def _decision(made: Judged) -> Record:
    return {
        "at": made.step,
        "grade": grade_of(made.cost),
        "remark": f"{with_a_capital(made.in_words())}.",
        "moves": [_move(option) for option in made.options()],
    }


def _move(option: Option) -> Record:
    tags = ["played"] * option.was_played + ["best"] * (not option.cost)
    return {
        "words": with_a_capital(option.doing),
        "chance": f"{100 * option.chance:.1f}%",
        "tags": ", ".join(tags),
    }


def _answer(option: Option, best: Option) -> str:
    if not option.cost:
        return f"Right! {with_a_capital(option.doing)} is best."
    lead = "That is what you played in the game" if option.was_played else "No"
    return (
        f"{lead}. It is a {grade_of(option.cost)}: {best.doing} is better by "
        f"{percentage_points(option.cost)}."
    )
