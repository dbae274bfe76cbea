"""The promise itself: whatever the owner does, `log` gets every game or says what is missing."""

import pytest

from pocketpig_tools.dev.owner import BUILT_IN, MEDDLINGS, Owner


@pytest.mark.parametrize(("seed", "meddles"), [(2, True), (5, False)])
def test_a_random_owner(tmp_path, seed, meddles):
    owner = Owner(seed, tmp_path, meddles)
    owner.play(35)
    assert owner.faults() == []
    done = owner.done
    assert sum(name.upper() in BUILT_IN for name in done) >= 6
    assert {"hint", "take back", "abandon", "3 seats", "4 seats", "page turned"} <= set(done)
    assert done["came back whole"] > 10
    assert sum(how in done for how in MEDDLINGS) >= 3 * meddles
