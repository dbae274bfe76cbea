"""What `turning.py` and `starting_over.py` may use of the journal, which loads them."""

from __future__ import annotations

from pocketpig.records.page import Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from pocketpig.platform.interfaces import Sector, Store
    from pocketpig.records.archive import Archive
    from pocketpig.records.layout import Label


class OpenPage(Page):
    """The page that is being written, and the places where it is kept."""

    nvm: Store
    archive: Archive
    label: Label
    found: int
    is_in_nvm: bool
    is_archived: bool
    keep_watch: Callable[[], None]

    if TYPE_CHECKING:

        @property
        def oldest(self) -> int: ...
        def load(self, sector: Sector) -> None: ...
        def take_a_new_id(self) -> None: ...
        def has_archived(self, label: Label) -> bool: ...
