"""Starts a program as the flags of `run` or `debug` say, and reports how it ended."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from psioncrib.archive.member import Member
from psioncrib.cli.interrupts import exit_on_interrupt
from psioncrib.cli.options import (
    rom_assets,
    stored_rom,
)
from psioncrib.cli.output import tell
from psioncrib.cli.reports.choice import choose_program
from psioncrib.cli.run_flags import RunFlags
from psioncrib.errors import PsioncribError
from psioncrib.formats.common import ENCODING
from psioncrib.host.plain import PlainHost, Streams
from psioncrib.host.script import Action, ScriptHost
from psioncrib.launch.disk_drives import mount
from psioncrib.launch.program import Located, Program, load_program, locate_program
from psioncrib.machines import MACHINES
from psioncrib.printable import printable
from psioncrib.runtime.failure import Failure
from psioncrib.runtime.files.drives import Drives
from psioncrib.runtime.process import Process
from psioncrib.ui.program import Host

if TYPE_CHECKING:
    from psioncrib.host.recording import RecordingHost


class Run:
    """One run of a program whose drives are mounted. `open_run` makes it."""

    process: Process  # Set by `start`.

    def __init__(self, flags: RunFlags, member: Member, program: Program, drives: Drives) -> None:
        self.flags, self.label, self.program = flags, member.label, program
        # `say` prints a message. While a program has the terminal, it is replaced by a function
        # that keeps the messages for later.
        self.say: Callable[[str], None] = print_message
        self._stem = member.output_path.stem
        self._drives = drives
        self._recorder: RecordingHost | None = None
        self._script_host: ScriptHost | None = None
        self._shots = 0
        rom = stored_rom() if flags.rom is None and flags.is_live else flags.rom
        self._assets = rom_assets(rom or "", stored=flags.rom is None, report=tell)
        self._code_page = _code_page(program, flags.encoding)
        if self._code_page != ENCODING and not flags.plain:
            self.note("the screen has only code page 850: --encoding needs --plain")

    def start(self, host: Host, **options: Any) -> Process:
        """Make the process. `options` are passed on to the runtime's `Setup`."""
        if self.flags.record:
            from psioncrib.host.recording import RecordingHost

            host = self._recorder = RecordingHost(host)
        self.process = self.program.process(
            self._drives,
            host,
            note=self.note,
            trace=(lambda line: self.say(line)) if self.flags.trace else None,
            assets=self._assets.on(self.program.machine) if self._assets else None,
            **options,
        )
        return self.process

    def start_without_screen(self, **options: Any) -> Process:
        """Make the process. It takes its keys from --keys, or else from standard input."""
        flags = self.flags
        if flags.plain:
            source = sys.stdin.buffer if flags.keys is None and sys.stdin else None
            options["teletype"] = streams = Streams(source, sys.stdout, self._code_page)
            options["key_source"] = streams.read if flags.keys is None else None
        if flags.keys is None:
            return self.start(PlainHost(flags.clock or datetime.now()), **options)
        start = flags.clock or self.program.machine.reset_time
        self._script_host = ScriptHost(flags.keys, start, on_action=self._act)
        return self.start(self._script_host, **options)

    def run(self) -> Failure | None:
        failure = self.process.run()
        if self._script_host:
            self._script_host.take_remaining_shots()
        return failure

    def note(self, message: str) -> None:
        self.say(f"psioncrib: {self.label}: {message}")

    def take_shot(self) -> Path:
        from psioncrib.host.screenshots import shot_path, write_picture

        self._shots += 1
        path = shot_path(self.flags.screenshot, self._stem, self._shots)
        write_picture(path, self.process.picture())
        self.say(f"psioncrib: wrote {path}")
        return path

    def write_pictures(self) -> None:
        if self.flags.screenshot:
            from psioncrib.host.screenshots import write_picture

            write_picture(self.flags.screenshot, self.process.picture())
        if self.flags.record and self._recorder:
            self._recorder.save(self.flags.record, self.program.machine)

    def exit_if_failed(self, failure: Failure | None) -> None:
        if failure:
            from psioncrib.runtime.call_chain import call_chain

            sys.stdout.flush()
            for line in call_chain(failure, self.program.source):
                self.say(line)
            self.note(failure.summary)
        if failure or self.process.files.unsaved:
            raise click.exceptions.Exit(1)

    def _act(self, action: Action) -> None:
        if action.verb == "shot":
            self.take_shot()
        else:
            from psioncrib.launch.messages import send_message

            send_message(action, self.program, self.process)


@contextmanager
def open_run(flags: RunFlags) -> Iterator[Run]:
    """Yield a run that is ready to start. Any screenshot or GIF is written at the end."""
    member, program = find_program(flags)
    if flags.screenshot or flags.record:
        from psioncrib.host.screenshots import check_gif_name
        from psioncrib.toolchain.outputs import check_screenshot

        inputs = [Path(name) for name in (flags.rom, flags.document) if name]
        inputs += filter(None, (member.disk_file, *program.inputs, *flags.drive_paths.values()))
        if flags.screenshot:
            check_screenshot(flags.screenshot, *inputs)
        if flags.record:
            check_gif_name(flags.record)
    if flags.document is not None and not (program.module.app and program.module.app.type & 0xFF):
        raise PsioncribError(
            f"{member.label}: it takes no document: only an application with a TYPE of 1 to 4 does"
        )
    with (
        mount(program, member, flags.drive_paths, flags.document, tell) as (program, drives),
        exit_on_interrupt(),
    ):
        run = Run(flags, member, program, drives)
        try:
            yield run
        finally:
            if hasattr(run, "process"):
                run.write_pictures()


def find_program(flags: RunFlags) -> tuple[Member, Program]:
    """Find and load the program, and show its warnings and errors under its name."""
    choose = partial(choose_program, flags.program, may_ask=flags.keys is None)
    located = locate_program(flags.program, choose, tell)
    return located.member, _load(located, flags)


def _load(located: Located, flags: RunFlags) -> Program:
    label, machine = located.member.label, MACHINES.get(flags.machine or "")
    try:
        program = load_program(
            located, lambda note: tell(f"{label}: warning: {note}"), machine, flags.encoding
        )
    except PsioncribError as error:
        from psioncrib.cli.reports.diagnostics import show_errors
        from psioncrib.opl.translator.diagnostics import TranslationError

        if isinstance(error, TranslationError):
            count = show_errors(label, error.errors)
            raise PsioncribError(f"{label}: {count}; it was not run") from error
        raise PsioncribError(f"{label}: {error}") from error
    if program.warnings:
        from psioncrib.cli.reports.diagnostics import show_warnings

        show_warnings(label, list(program.warnings))
    return program


def _code_page(program: Program, encoding: str | None) -> str:
    """Return the code page of a program's text. For one translated from source, that is 850."""
    if program.source or not encoding or encoding.startswith("utf"):
        return ENCODING
    return encoding


def print_message(line: str) -> None:
    click.echo(printable(line), err=True)
