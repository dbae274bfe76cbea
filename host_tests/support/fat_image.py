"""A folder as tight as a real FAT12 drive: mtools repeats each write on an image."""

import errno
import os
import re
import shutil
import subprocess
from pathlib import Path
from types import SimpleNamespace

from pocketpig_tools.flash import volume

PROGRAMS = ("mkfs.fat", "mcopy")


class FatImage:
    def __init__(self, folder, kilobytes, cluster, monkeypatch):
        self._folder, self._image = folder, folder.with_suffix(".img")
        self._stored = {}
        shape = ["-F12", "-f1", "-r512", f"-s{cluster // 512}"]
        subprocess.run(
            ["mkfs.fat", "-C", *shape, self._image, str(kilobytes)], check=True, capture_output=True
        )
        self.catch_up()
        replace = Path.replace

        def rename(source, target):
            replace(source, target)
            if source.is_relative_to(folder):
                if target in self._stored:
                    self._mtools("mdel", self._name(target))
                self._mtools("mren", self._name(source), self._name(target))
                self._stored[target] = self._stored.pop(source)

        monkeypatch.setattr(Path, "replace", rename)
        monkeypatch.setattr(os, "fsync", lambda _: self.catch_up())
        size = 1024 * kilobytes
        monkeypatch.setattr(
            shutil, "disk_usage", lambda _: SimpleNamespace(total=size, free=self.free)
        )
        monkeypatch.setattr(volume, "cluster_bytes", lambda _: cluster)

    @property
    def free(self):
        self.catch_up()
        listing = self._mtools("mdir", "::")
        return int(re.search(r"([\d ]+) bytes free", listing)[1].replace(" ", ""))

    def fill(self, leaving):
        (self._folder / "filler.bin").unlink(missing_ok=True)
        (self._folder / "filler.bin").write_bytes(bytes(self.free - leaving))
        assert self.free == leaving

    def catch_up(self):
        """Makes the image match the folder, or raises what a full drive does."""
        paths = sorted(self._folder.rglob("*"))
        now = {path: None if path.is_dir() else path.read_bytes() for path in paths}
        for path in sorted(self._stored, reverse=True):
            if now.get(path, "gone") != self._stored[path]:
                self._mtools("mrd" if self._stored.pop(path) is None else "mdel", self._name(path))
        for path, content in now.items():
            if path not in self._stored:
                command = ["mmd"] if content is None else ["mcopy", path]
                self._mtools(*command, self._name(path))
                self._stored[path] = content

    def _name(self, path):
        return f"::/{path.relative_to(self._folder).as_posix()}"

    def _mtools(self, program, *words):
        run = subprocess.run(
            [program, "-i", self._image, *words], input="", capture_output=True, text=True
        )
        if re.search("Disk full|No directory slots|No free cluster", run.stderr):
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        assert run.returncode == 0, run.stderr
        return run.stdout
