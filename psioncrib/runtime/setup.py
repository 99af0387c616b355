"""Everything that a run is given from outside."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from psioncrib.formats.objectfile import ObjectFile
from psioncrib.machines import Machine
from psioncrib.runtime.codegen.environment import Tracer
from psioncrib.runtime.console.interface import Teletype
from psioncrib.runtime.core.clock import KeySource
from psioncrib.runtime.files.drives import Drives
from psioncrib.runtime.files.names import FileName
from psioncrib.runtime.sound import Speaker
from psioncrib.ui.program import Host

if TYPE_CHECKING:
    from psioncrib.graphics.assets import SystemAssets


class Setup(NamedTuple):
    """All that a program is given from outside."""

    module: ObjectFile
    path: FileName  # The program's own name on `drives`.
    machine: Machine
    host: Host
    drives: Drives
    note: Callable[[str], None]  # This takes a line for standard error, control characters and all.
    trace: Callable[[str], None] | None = None
    teletype: Teletype | None = None  # With one, text goes there and not to the screen.
    error_screen: bool = True  # Whether an error that is not handled is shown until Esc.
    # Whether to refuse all that a real machine refuses. Set it for source that we translated.
    strict: bool = False
    speaker: Speaker | None = None
    document: FileName | None = None  # An application starts with this, in place of its usual one.
    tracer: Tracer | None = None
    # This replaces the host as the source of keys, and is asked only when one is wanted.
    key_source: KeySource | None = None
    assets: "SystemAssets | None" = None  # A ROM's fonts and pictures, in place of ours.
