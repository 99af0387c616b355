"""The loaded modules, and the links from calls to procedures."""

from collections.abc import Callable
from functools import lru_cache, partial

from psioncrib.formats.common import FormatError
from psioncrib.formats.objectfile import ObjectFile, read_object_file
from psioncrib.formats.procedure import ARRAY, External, Procedure
from psioncrib.machines import Feature
from psioncrib.opl.opcodes import SIZES, SUFFIXES, TYPES, type_of
from psioncrib.runtime.characters import UPPER, decode
from psioncrib.runtime.codegen import compile_procedure
from psioncrib.runtime.codegen.environment import Environment, Keyword, Tracer
from psioncrib.runtime.codegen.frames import binding, external_name, variable_key
from psioncrib.runtime.codegen.units import CallSite, CompiledProcedure, Function, Module
from psioncrib.runtime.core.context import Core
from psioncrib.runtime.core.memory import Value
from psioncrib.runtime.errors import Err, OplError
from psioncrib.runtime.files.names import FileName
from psioncrib.runtime.files.system import FileSystem

MAX_MODULES = 8
_LONGEST_NAME = 8
# This limits the bytes of Q-code kept compiled, which can grow a hundredfold.
_MAX_COMPILED = 500_000
# A stand-in is a global that is made up for an external that no caller supplies.
_STAND_IN_ELEMENTS = 32  # An array has this many elements.
_STAND_IN_LENGTH, _STAND_IN_ELEMENT_LENGTH = (
    255,
    32,
)  # A string, alone or in an array, is this long.


class Modules:
    """The loaded modules. A call is linked when first made, and again after LOADM or UNLOADM."""

    def __init__(
        self,
        core: Core,
        files: FileSystem,
        first: Module,
        find_keyword: Callable[[str], Keyword | None],
        data_files: Callable[[], object],
        tracer: Tracer | None = None,
    ) -> None:
        self._core = core
        self._files = files
        self.environment = Environment(
            core, find_keyword, data_files, {}, self._link, self.by_name, tracer
        )
        self.first = first
        self._loaded = [first]
        self._linked: list[tuple[CompiledProcedure, str]] = []
        self._named: dict[tuple[bytes, tuple[str, ...], str], Function] = {}
        # Programs swap modules in and out to save memory, so what was compiled is kept.
        self._read = lru_cache(2 * MAX_MODULES)(_read_module)
        self._bytes_compiled = 0
        # The procedure cache sets this to see each call.
        self.wrap: Callable[[CompiledProcedure, Function], Function] | None = None

    def start(self, *, strict: bool) -> None:
        """Run the first procedure. Unless `strict`, externals that it lacks start as zero."""
        module = self.first
        self._check_version(module.file)
        self._files.locks.take(module.path, self)
        procedure = module.file.procedures[0]
        if not strict:
            self._stand_in_for(procedure.externals)
        if procedure.parameters:
            detail = f"{procedure.name}: is the first procedure, so it cannot have parameters"
            raise OplError(Err.ARGUMENT_COUNT, detail=detail)
        self._function(self._unit(module, procedure))(2)

    def load(self, name: bytes) -> None:
        path = self._path(name)
        if any(module.path == path for module in self._loaded):
            raise OplError(Err.MODULE_LOADED)
        if len(self._loaded) == MAX_MODULES:
            raise OplError(Err.TOO_MANY_MODULES)
        try:
            module = self._read(path, self._files.read(path))
        except FormatError as error:
            raise OplError(Err.BAD_FILE_TYPE, detail=f"{path}: {error}") from error
        except OplError as error:
            code = Err.NO_MODULE if error.code == Err.NO_FILE else error.code
            raise OplError(code, detail=str(path)) from error
        self._check_version(module.file)
        if module.file.damage:
            self._core.note(f"{path} is damaged: {module.file.damage[0]}")
        self._files.locks.take(path, module)
        self._loaded.append(module)
        self.forget_links()

    def unload(self, name: bytes) -> None:
        path = self._path(name)
        module = next((each for each in self._loaded if each.path == path), None)
        if module is None:
            raise OplError(Err.MODULE_NOT_LOADED)
        self._files.locks.release(path, self if module is self.first else module)
        self._loaded.remove(module)
        self.forget_links()

    def forget_links(self) -> None:
        """Forget which procedure each call goes to, so that it is looked up again."""
        for unit, name in self._linked:
            unit.namespace[name] = partial(self._link, unit, name)
        self._linked.clear()
        self._named.clear()

    def by_name(self, name: bytes, arguments: tuple[str, ...], result: str) -> Function:
        """Return the procedure that a call with `@` names."""
        key = name.translate(UPPER), arguments, result
        if key not in self._named:
            if len(name) > _LONGEST_NAME:
                raise OplError(Err.NO_PROCEDURE, detail=f"{decode(name)} is too long for a name")
            self._named[key] = self._find(CallSite(decode(key[0]) + SUFFIXES[result], *key[1:]))
        return self._named[key]

    def _link(self, unit: CompiledProcedure, name: str, *arguments: Value) -> Value:
        function = unit.namespace[name] = self._find(unit.sites[name])
        self._linked.append((unit, name))
        return function(*arguments)

    def _find(self, site: CallSite) -> Function:
        module = next((each for each in self._loaded if site.name in each.procedures), None)
        if module is None:
            raise OplError(Err.NO_PROCEDURE, site.name)
        procedure = module.procedures[site.name]
        wanted = tuple(TYPES[each] for each in procedure.parameters)
        if wanted != site.arguments:
            code = Err.TYPE_VIOLATION if len(wanted) == len(site.arguments) else Err.ARGUMENT_COUNT
            detail = f"{site.name}: takes ({', '.join(wanted)}), not ({', '.join(site.arguments)})"
            raise OplError(code, detail=detail)
        unit = self._unit(module, procedure)
        if unit.wrong_returns is None and site.result == type_of(procedure.name):
            return self._function(unit)
        return partial(_call_and_check_type, self._function(unit), unit, site)

    def _unit(self, module: Module, procedure: Procedure) -> CompiledProcedure:
        if procedure.name not in module.units:
            self._bytes_compiled += len(procedure.code)
            if self._bytes_compiled > _MAX_COMPILED:
                self._forget_compiled()
            module.units[procedure.name] = compile_procedure(self.environment, module, procedure)
        return module.units[procedure.name]

    def _forget_compiled(self) -> None:
        self._bytes_compiled = 0
        self._read.cache_clear()
        self.forget_links()
        for module in self._loaded:
            module.units.clear()

    def _function(self, unit: CompiledProcedure) -> Function:
        function = self.wrap(unit, unit.function) if self.wrap else unit.function
        return self._traced(unit, function) if self._core.log.tracing else function

    def _traced(self, unit: CompiledProcedure, function: Function) -> Function:
        def call(stack: int, *arguments: Value) -> Value:
            shown = (f'"{decode(each)}"' if isinstance(each, bytes) else each for each in arguments)
            listed = f"({','.join(map(str, shown))})" if arguments else ""
            self._core.trace(f"{unit.title}:{listed}")
            self._core.log.depth += 1
            try:
                return function(stack, *arguments)
            except OplError as error:
                self._core.trace(f"error {error.code}")
                raise
            finally:
                self._core.log.depth -= 1

        return call

    def _path(self, name: bytes) -> FileName:
        return self._files.parse(name, self.first.path._replace(extension=".OPO"))

    def _check_version(self, file: ObjectFile) -> None:
        if file.series_3a and Feature.SERIES_3A_OPL not in self._core.machine.features:
            raise OplError(Err.TRANSLATOR_VERSION, detail="it was translated for the Series 3a")

    def _stand_in_for(self, externals: tuple[External, ...]) -> None:
        """Make a zeroed global for each external, so that a module can run without its caller."""
        memory, heap = self._core.memory, self._core.heap
        for external in externals:
            type_, array = TYPES[external.type & ~ARRAY], external.type >= ARRAY
            length = _STAND_IN_ELEMENT_LENGTH if array else _STAND_IN_LENGTH
            size = length + 1 if type_ == "str" else SIZES["real"]
            if array:
                size *= _STAND_IN_ELEMENTS
            # The cell starts with an array's length and a string's limit, and has room to spare.
            cell = heap.take_cell(size + 8)
            memory.set_words(cell, _STAND_IN_ELEMENTS)
            address = cell + 2
            if type_ == "str":
                memory.set_number("byte", address, length)
                address += 1
            self.environment.globals[variable_key(external)] = binding(
                memory, type_, array, address
            )
        if externals:
            names = ", ".join(map(external_name, externals[:8]))
            more = ", ..." if len(externals) > 8 else ""
            self._core.note(
                f"no caller supplies {names}{more}: starting from zero. "
                "A real machine would stop here, and only built programs get this allowance"
            )


def _call_and_check_type(
    function: Function, unit: CompiledProcedure, site: CallSite, *arguments: Value
) -> Value:
    """Call a procedure, and raise "Type violation" if its RETURN gave the wrong type."""
    value = function(*arguments)
    returned = unit.wrong_returns.pop() if unit.wrong_returns else type_of(unit.procedure.name)
    if returned != site.result:
        raise OplError(Err.TYPE_VIOLATION, detail=f"{site.name}: returns another type")
    return value


def _read_module(path: FileName, data: bytes) -> Module:
    return Module(path, read_object_file(data))
