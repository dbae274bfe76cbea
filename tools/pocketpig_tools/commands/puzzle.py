"""pocketpig puzzle"""

from argparse import ArgumentParser, Namespace
from itertools import combinations
from pathlib import Path

from pocketpig.games.boolean.cubes import NAMES
from pocketpig_tools.errors import Refusal
from pocketpig_tools.games.boolean.names import parse_dice, spell, the_rest
from pocketpig_tools.games.boolean.puzzle import CORNERS, FACES, Block, corner_name, find_block
from pocketpig_tools.games.boolean.puzzle_picture import block_png
from pocketpig_tools.system.files import check_picture, replace_file
from pocketpig_tools.system.terminal import say


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--without", nargs=2, metavar="DIE", help="the two dice to remove")
    parser.add_argument("--png", type=Path, metavar="OUT", help="draw the block and its dice")
    parser.add_argument(
        "--across-edges", action="store_true", help="colours must also continue over the edges"
    )


def run(arguments: Namespace) -> None:
    check_picture(arguments.png, ".png")
    if arguments.without:
        _one_pair(parse_dice(arguments.without, 2), arguments.across_edges, arguments.png)
    elif arguments.png:
        raise Refusal("--png draws one block; name the dice to remove, as in --without 0 6")
    else:
        _every_pair(arguments.across_edges)


def _every_pair(across_edges: bool) -> None:
    say(f"Corners, in order: {', '.join(map(corner_name, CORNERS))}.")
    say(f"After each die come its faces {', '.join(FACES)}, with 1 for a dot.")
    for pair in combinations(range(len(NAMES)), 2):
        block = find_block(the_rest(pair), across_edges=across_edges)
        print(f"without {spell(pair)}: {_in_one_line(block) if block else 'no'}")


def _in_one_line(block: Block) -> str:
    dice = (f"{NAMES[die]}={''.join(map(str, cube))}" for die, cube in block.values())
    return f"yes {' '.join(dice)}"


def _one_pair(pair: tuple[int, ...], across_edges: bool, png: Path | None) -> None:
    block = find_block(the_rest(pair), across_edges=across_edges)
    print(f"without {spell(pair)}: {'yes' if block else 'no'}")
    if block is None:
        if png:
            raise Refusal("there is no block to draw")
        return
    for corner, (die, cube) in block.items():
        dots = [face for face, dot in zip(FACES, cube, strict=True) if dot]
        print(f"{corner_name(corner):17}  die {NAMES[die]:2}  dots: {', '.join(dots) or 'none'}")
    if png:
        replace_file(
            png, block_png(block, f"The block without dice {' and '.join(spell(pair).split())}")
        )
