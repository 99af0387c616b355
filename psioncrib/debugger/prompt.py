"""The debugger's commands, which are pdb's where pdb has one."""

import cmd
import re
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from math import inf
from pathlib import Path
from typing import TextIO

from psioncrib.debugger.calls import Call, show
from psioncrib.debugger.expressions import compile_expression
from psioncrib.debugger.tracer import Breakpoint, DebugTracer, Watch
from psioncrib.errors import PsioncribError
from psioncrib.formats.common import counted
from psioncrib.host.screenshots import write_picture
from psioncrib.opl.instructions import FILES
from psioncrib.opl.words import capitals, is_stored_name
from psioncrib.printable import printable
from psioncrib.runtime.errors import OplError, PanicError
from psioncrib.runtime.failure import Failure, ProgramSource
from psioncrib.runtime.process import Process
from psioncrib.runtime.windows.drawable import Window
from psioncrib.toolchain.outputs import check_screenshot
from psioncrib.ui.program import HostClosed

_SHORT_FORMS = {
    **{"b": "break", "c": "continue", "cont": "continue", "s": "step", "n": "next", "r": "return"},
    **{"p": "print", "w": "where", "bt": "where", "u": "up", "d": "down", "l": "list"},
    **{"cl": "clear", "h": "help", "q": "quit", "exit": "quit", "eof": "quit"},
}
_LISTED_LINES = 11


class Debugger(cmd.Cmd):
    """Reads the debugger's commands and carries them out.

    Before running a process, give it `tracer` and set `process` here. If `commands` is None, they
    are typed at a prompt.
    """

    process: Process

    def __init__(self, source: ProgramSource | None, commands: TextIO | None, out: TextIO) -> None:
        super().__init__(stdin=commands, stdout=out)
        self.use_rawinput = commands is None
        self.prompt = "(opl) " if commands is None else ""
        self.tracer = DebugTracer(source, self._stop, self._stop_at_end)
        # This context is entered while the program is stopped. A run with a screen replaces it, to
        # put the screen away and stop the clock.
        self.pausing: Callable[[], AbstractContextManager[object]] = nullcontext
        self.has_quit = False
        self._selected = 0  # The index of the call that commands look at.
        # The file and line where `list` continues.
        self._next_listed: tuple[str, int] | None = None

    def break_in(self) -> None:
        """Stop now, inside whatever statement is running or waiting."""
        if self.tracer.calls and not self.tracer.is_stopped:
            self.tracer.stop()

    def say(self, line: str) -> None:
        print(printable(line.expandtabs(4)), file=self.stdout, flush=True)

    def parseline(self, line: str) -> tuple[str | None, str | None, str]:
        command, argument, line = super().parseline(line)
        command = (command or "").lower()  # OPL's keywords, such as PRINT, are often in capitals.
        return _SHORT_FORMS.get(command, command), argument, line

    def onecmd(self, line: str) -> bool:
        try:
            return super().onecmd(line)
        except PsioncribError as error:
            self.say(f"*** {error}")
            return False

    def emptyline(self) -> bool:
        """At a prompt, Enter repeats the last command. In a file, a blank line does nothing."""
        return super().emptyline() if self.use_rawinput else False

    def default(self, line: str) -> None:
        if not line.startswith("#"):
            raise PsioncribError(f"there is no command {line.split()[0]}: try help")

    def do_help(self, argument: str) -> None:
        """help             Show this list. The first letter is enough for most commands."""
        names = sorted(name for name in self.get_names() if name.startswith("do_"))
        wanted = f"do_{_SHORT_FORMS.get(argument, argument)}"
        for name in [wanted] if wanted in names else names:
            self.say(getattr(self, name).__doc__)

    def do_step(self, _: str) -> bool:
        """step             Run to the next line, in this procedure or one that it calls."""
        return self._resume(inf)

    def do_next(self, _: str) -> bool:
        """next             Run to the next line of this procedure."""
        return self._resume(self._selected + 1)

    def do_return(self, _: str) -> bool:
        """return           Run until this procedure has returned."""
        return self._resume(self._selected)

    def do_continue(self, _: str) -> bool:
        """continue         Run until a breakpoint, a watched change, an error or the F4 key."""
        return self._resume(0)

    def do_quit(self, _: str) -> bool:
        """quit             End the program, saving its open files."""
        self.has_quit = True
        return True

    def do_break(self, argument: str) -> None:
        """break PROC|LINE  Set a breakpoint. With no argument, list breakpoints and watches."""
        tracer = self.tracer
        if not argument:
            stops: dict[int, Breakpoint | Watch] = {**tracer.breakpoints, **tracer.watches}
            for number, each in sorted(stops.items()):
                kind = "watch" if isinstance(each, Watch) else "break"
                self.say(f"{number}: {kind} {each.description}")
            if not stops:
                self.say("There are no breakpoints or watches.")
            return
        place = self._file_and_line(argument)
        new = self._line_breakpoint(*place) if place else self._procedure_breakpoint(argument)
        number = next(tracer.numbers)
        tracer.breakpoints[number] = new
        self.say(f"Breakpoint {number} at {new.description}")

    def do_watch(self, argument: str) -> None:
        """watch NAME       Stop when a variable, array, field or other expression changes."""
        calls = self._visible_calls()
        expression = compile_expression(argument, calls, self.process)
        owners = [call for call in calls if any(map(call.owns, expression.variables))]
        watch = Watch(argument, expression, owners[-1] if owners else None)
        watch.value = watch.look()
        number = next(self.tracer.numbers)
        self.tracer.watches[number] = watch
        now = "has no value yet" if watch.value is None else f"is {show(watch.value)}"
        self.say(f"Watch {number}: {argument} {now}")

    def do_clear(self, argument: str) -> None:
        """clear [NUMBER]   Remove a breakpoint or watch, or all of them."""
        tracer = self.tracer
        numbers = [
            each for each in (*tracer.breakpoints, *tracer.watches) if argument in ("", str(each))
        ]
        if argument and not numbers:
            raise PsioncribError(f"there is no breakpoint or watch {argument}")
        for number in numbers:
            tracer.breakpoints.pop(number, None)
            tracer.watches.pop(number, None)

    def do_print(self, argument: str) -> None:
        """print [EXPR]     Show an OPL expression or an array. With no EXPR, show all variables."""
        if argument:
            self.say(show(compile_expression(argument, self._visible_calls(), self.process).read()))
            return
        for line in self._everything():
            self.say(line)

    def do_where(self, _: str) -> None:
        """where            Show the chain of calls, with the innermost last."""
        for index, call in enumerate(self.tracer.calls):
            self._show_place(call, ">" if index == self._selected else " ")

    def do_up(self, _: str) -> None:
        """up               Select the caller of this procedure, for print, list and so on."""
        if self._selected == 0:
            raise PsioncribError("this is the first procedure")
        self._select(self._selected - 1)

    def do_down(self, _: str) -> None:
        """down             Select the procedure that this one called, undoing an up."""
        if self._selected == len(self.tracer.calls) - 1:
            raise PsioncribError("this is the innermost procedure")
        self._select(self._selected + 1)

    def do_list(self, argument: str) -> None:
        """list [PROC|LINE] Show source near the current line, PROC or LINE. Repeat for more."""
        call = self._call
        listing = call.listing
        current = listing.line(call.row) if call.row else None
        if place := self._file_and_line(argument):
            file, first = place[0], place[1] - _LISTED_LINES // 2
        elif argument:
            row = listing.heading_row(_procedure_name(argument))
            if row is None:
                raise PsioncribError(f"there is no procedure {argument} in {listing.label}")
            file, first, _ = listing.line(row)
        elif self._next_listed:
            file, first = self._next_listed
        elif current:
            file, first = current.file, current.number - _LISTED_LINES // 2
        else:
            file, first = listing.label, 1
        lines = [line for line in listing.lines_of(file) if line.number >= first]
        stops = (each for each in self.tracer.breakpoints.values() if each.listing is listing)
        marked = {listing.line(each.row) for each in stops}
        for line in lines[:_LISTED_LINES]:
            mark = "B" if line in marked else " "
            arrow = "->" if line == current else "  "
            self.say(f"{line.number:4} {mark}{arrow} {line.text}".rstrip())
            first = line.number + 1
        if len(lines) <= _LISTED_LINES:
            self.say(f"[end of {file}]")
        self._next_listed, self.lastcmd = (file, first), "list"

    def do_windows(self, _: str) -> None:
        """windows          List the windows from front to back, and then the bitmaps."""
        server = self.process.server
        ids = {drawable: number for number, drawable in server.drawables.items()}
        bitmaps = [each for each in ids if not isinstance(each, Window)]
        for drawable in (*server.order, *bitmaps):
            facts = ["{}x{}".format(*drawable.picture.size)]
            if isinstance(drawable, Window):
                facts[0] += f" at {drawable.place.x},{drawable.place.y}"
                facts.append("visible" if drawable.visible else "hidden")
            if drawable.picture.grey:
                facts.append("grey")
            facts.append(f"pen at {drawable.x},{drawable.y}")
            if drawable is server.current:
                facts.append("current")
            kind = "window" if isinstance(drawable, Window) else "bitmap"
            self.say(f"{ids.get(drawable, '-')}: {kind} {', '.join(facts)}")

    def do_screen(self, argument: str) -> None:
        """screen [PNG]     Show the screen in characters, or save it as the picture PNG."""
        if argument:
            path = Path(argument.strip('"')).expanduser()
            check_screenshot(path)
            write_picture(path, self.process.picture())
            self.say(f"Wrote {path}")
            return
        for row in self.process.screen.cells().text().rstrip().splitlines() or ["(blank)"]:
            self.say(row.rstrip())

    @property
    def _call(self) -> Call:
        return self.tracer.calls[self._selected]

    def _visible_calls(self) -> list[Call]:
        return self.tracer.calls[: self._selected + 1]

    def _resume(self, stop_depth: float) -> bool:
        self.tracer.stop_depth = stop_depth
        return True

    def _stop(self, reasons: list[str]) -> None:
        self._take_commands(reasons)
        if self.has_quit:
            raise HostClosed

    def _stop_at_end(self, error: BaseException) -> None:
        """Let the user look at a program that is about to end."""
        if isinstance(error, OplError | PanicError):
            failure = Failure.of(error, self.process.machine)._replace(steps=())
            missing = f": {failure.name}" if failure.name else ""
            summary = failure.summary[0].upper() + failure.summary[1:]
            self._take_commands([f"{summary}{missing}. The program cannot go on."])
        elif isinstance(error, HostClosed) and not self.process.setup.host.display:
            self._take_commands(
                ["There are no more keys or time, so the run ends here. See --keys."]
            )

    def _take_commands(self, reasons: list[str]) -> None:
        with self.pausing():
            if self.process.setup.teletype:
                self.process.console.clear()  # This ends any line that the program has begun.
            for reason in reasons:
                self.say(reason)
            self._select(len(self.tracer.calls) - 1)
            while True:
                try:
                    self.cmdloop()
                    return
                except KeyboardInterrupt:
                    self.say("")

    def _select(self, index: int) -> None:
        self._selected, self._next_listed = index, None
        self._show_place(self._call, ">")

    def _show_place(self, call: Call, mark: str) -> None:
        self.say(f"{mark} {call.describe()}")
        if call.row:
            self.say(f"-> {call.listing.line(call.row).text.strip()}")

    def _file_and_line(self, argument: str) -> tuple[str, int] | None:
        """Read LINE or FILE:LINE, or return None if the argument is neither."""
        found = re.fullmatch(r"(?:(.+):)?([0-9]{1,9})", argument)
        if not found:
            return None
        call = self._call
        if found[1] is None:
            file = call.listing.line(call.row).file if call.row else call.listing.label
            return file, int(found[2])
        if named := call.listing.file_named(found[1]):
            return named, int(found[2])
        raise PsioncribError(f"{found[1]} is not part of this module: name a procedure in it")

    def _line_breakpoint(self, file: str, number: int) -> Breakpoint:
        listing = self._call.listing
        row = listing.row_of(file, number) if number else None
        statement = listing.statement_from(row) if row else None
        if statement is None:
            raise PsioncribError(f"line {number} of {file} is not in a procedure")
        line = listing.line(statement)
        return Breakpoint(f"{line.file}:{line.number}", listing=listing, row=statement)

    def _procedure_breakpoint(self, argument: str) -> Breakpoint:
        name = _procedure_name(argument)
        first = self.process.modules.first
        if name in first.procedures or any(
            name in each.unit.module.procedures for each in self.tracer.calls
        ):
            return Breakpoint(f"{name.lower()}:", procedure=name)
        listing = self.tracer.listing(first)
        if is_stored_name(name) and any(
            listing.info(each).scope.loads_modules for each in first.procedures
        ):
            return Breakpoint(f"{name.lower()}:, in any module that has it", procedure=name)
        raise PsioncribError(f"there is no procedure {argument}")

    def _everything(self) -> Iterator[str]:
        call = self._call
        for name, value in call.parameters.items():
            yield f"{name.lower()} = {show(value)}"
        for variable in (*call.own_variables(), *call.external_variables()):
            brackets = "()" if variable.array else ""
            yield f"{variable.name.lower()}{brackets} = {show(variable.read(self.process.memory))}"
        for letter, table in sorted(self.process.data_files.tables.items()):
            place = f"at record {table.index + 1} of {table.count}"
            if table.index >= table.count:
                place = f"at its end, after {counted(table.count, 'record')}"
            yield f"{FILES[letter]} is {table.path}, {place}"
            for number, name in enumerate(table.names):
                yield f"{FILES[letter]}.{name.lower()} = {show(table.get(number))}"


def _procedure_name(argument: str) -> str:
    return capitals(argument.removesuffix(":"))
