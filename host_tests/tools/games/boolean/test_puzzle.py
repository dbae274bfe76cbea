from itertools import product

from PIL import Image

from pocketpig.games.boolean.cubes import DICE, NAMES, oriented

# As printed: (z, y, x) with top, north and west first; and each face's axis and side.
PLACES = list(product((1, -1), (1, -1), (-1, 1)))
FACES = [(0, 1), (1, 1), (2, 1), (1, -1), (2, -1), (0, -1)]


def test_every_answer_rebuilt_from_real_cubes_has_six_checkerboards(pocketpig):
    lines = pocketpig("puzzle").out.splitlines()
    assert len({line.partition(":")[0] for line in lines}) == 45
    for line in lines:
        _, *removed, yes = line.replace(":", "").split()[:4]
        placed = dict(word.split("=") for word in line.split()[4:])
        assert (yes, sorted([*placed, *removed])) == ("yes", sorted(NAMES))
        cubes = [[int(face) for face in faces] for faces in placed.values()]
        for name, cube in zip(placed, cubes, strict=True):
            assert cube in [oriented(DICE[NAMES.index(name)], pose) for pose in range(24)]
        for face, (axis, side) in enumerate(FACES):
            squares = {
                p: cube[face] for p, cube in zip(PLACES, cubes, strict=True) if p[axis] == side
            }
            for one, other in product(squares, repeat=2):
                neighbours = sum(a != b for a, b in zip(one, other, strict=True)) == 1
                assert (squares[one] != squares[other]) == neighbours


def test_no_block_continues_its_colours_across_the_edges(pocketpig):
    lines = pocketpig("puzzle", "--across-edges").out.splitlines()
    assert [line.rpartition(" ")[2] for line in lines] == ["no"] * 45


def test_one_pair_and_its_picture(pocketpig, tmp_path):
    out = pocketpig("puzzle", "--without", "3C", "0", "--png", tmp_path / "block.png").out
    assert out.startswith("without 0 3c: yes\ntop north-west")
    assert len(Image.open(tmp_path / "block.png").getcolors(1 << 16)) > 4
