"""Runs a program in a website's player. A web worker's script calls `play`, under Pyodide."""

import io
import json
import zipfile
from base64 import b64decode, b64encode
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any

from psioncrib.archive.member import Member
from psioncrib.displays.browser import BrowserMonitor, BrowserSpeaker
from psioncrib.errors import PsioncribError
from psioncrib.formats.common import MAX_FILE_SIZE
from psioncrib.graphics.picture import Picture
from psioncrib.host.handheld import HandheldHost
from psioncrib.launch.manifest import package_from_manifest
from psioncrib.launch.program import Located, load_program
from psioncrib.launch.scripted import memory_drives
from psioncrib.machines import MACHINES
from psioncrib.printable import printable
from psioncrib.runtime.files.drives import MemoryVolume
from psioncrib.runtime.files.names import DrivePath


@dataclass
class WorkerLink:
    """The three functions that the web worker's script supplies, to reach the page."""

    post: Callable[[str], None]  # Sends a message to the page.
    receive: Callable[[float | None], str | None]  # Waits for a message, for up to so many seconds.
    download: Callable[[str], bytes | None]  # Fetches a file by its path in the site.

    def send(self, kind: str, details: dict[str, Any]) -> None:
        self.post(json.dumps({"type": kind, **details}))


class _SiteFile(Member):
    """A file of the site, which is downloaded when a program first wants it."""

    def __init__(self, link: WorkerLink, name: str, place: str) -> None:
        super().__init__(name, PurePath(name))
        self._link, self._site_place = link, place

    def read(self, limit: int = MAX_FILE_SIZE + 1) -> bytes:
        if not self.data:
            data = self._link.download(self._site_place)
            if data is None:
                raise PsioncribError(f"{self.label} could not be downloaded")
            self.data = data
        return self.data


class _SavedDrive:
    """Drive M, the internal disk. The page keeps it as a zip, sent whenever the drive changes."""

    def __init__(self, link: WorkerLink, volume: MemoryVolume, saved: bytes) -> None:
        self._link, self._volume = link, volume
        if saved:
            with zipfile.ZipFile(io.BytesIO(saved)) as archive:
                for item in archive.infolist():
                    place = tuple(item.filename.rstrip("/").split("/"))
                    if item.is_dir():
                        volume.make_folder(place)
                    else:
                        volume.write(place, archive.read(item))
        self._sent = dict(self._walk(()))

    def save_if_changed(self) -> None:
        now = dict(self._walk(()))
        if now == self._sent:
            return
        self._sent = now
        stream = io.BytesIO()
        with zipfile.ZipFile(stream, "w") as archive:
            for name, data in now.items():
                archive.writestr(name, data)
        self._link.send("drive", {"zip": b64encode(stream.getvalue()).decode()})

    def _walk(self, folder: DrivePath) -> Iterator[tuple[str, bytes]]:
        for name, entry in (self._volume.entries(folder) or {}).items():
            place = (*folder, name)
            if entry.is_folder:
                yield "/".join(place) + "/", b""
                yield from self._walk(place)
            else:
                yield "/".join(place), self._volume.read(place)


def play(link: WorkerLink, request: str) -> None:
    """Run the program that the page asks for, and then tell the page how it ended."""
    try:
        error = _run(link, json.loads(request))
    except PsioncribError as refusal:
        error = str(refusal)
    link.send("ended", {"error": printable(error)})


def _run(link: WorkerLink, request: dict[str, Any]) -> str:
    """Return the summary of the error that ended the program, or "" if none did."""

    def note(message: str) -> None:
        link.send("note", {"text": printable(message)})

    def site_file(name: str, place: str) -> Member:
        return _SiteFile(link, name, place)

    manifest = json.loads(site_file("Its list of files", request["manifest"]).read())
    located = Located(
        site_file(request["name"], request["place"]), package_from_manifest(manifest, site_file)
    )
    program = load_program(located, note, MACHINES[request["machine"]])
    volumes = memory_drives("M")
    drive_m = _SavedDrive(link, volumes["M"], b64decode(request["drive"]))
    monitor = BrowserMonitor(link, drive_m.save_if_changed)
    host = HandheldHost(monitor)
    drives = program.drives(dict(volumes))
    host.program = process = program.process(drives, host, note=note, speaker=BrowserSpeaker(link))
    monitor.show_picture(Picture.blank(*program.machine.size))  # The program may draw nothing.
    try:
        failure = process.run()
    finally:
        drive_m.save_if_changed()
    if host.screen:  # The program's last frame may not have been due yet.
        monitor.show_picture(host.screen.picture())
    return failure.summary if failure else ""
