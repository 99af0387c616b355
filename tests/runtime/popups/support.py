"""Runs a program, and photographs it after each key with bar codes for letters.

Each strip in `screens/` has a frame for each `shot` of its program. Drawn with a ROM's fonts, every
frame was the same as the real machine's, but for the `ignore` parts and the blinking of a cursor.
In the strips, a letter is its code in one column of pixels, and the system's pictures are blank.
"""

from functools import cache
from pathlib import Path

from psioncrib.graphics.assets import SystemAssets
from psioncrib.graphics.fonts import Font, FontSet, Style
from psioncrib.graphics.fonts.font import Variant
from psioncrib.graphics.fonts.typeface import Typeface
from psioncrib.graphics.picture import Ink, Picture
from psioncrib.graphics.plane import Plane
from psioncrib.graphics.rect import Rect
from psioncrib.graphics.rom_assets import RomAssets
from psioncrib.graphics.system_pictures import SYSTEM_PICTURES
from psioncrib.keys import Code
from psioncrib.machines import MACHINES, S3A
from tests.runtime.support import run_opl, translated
from tests.runtime.test_cases import header

SCREENS = Path(__file__).parent / "screens"
FILES = {
    **{"DOC/BETA.TXT": b"b" * 12345, "DOC/ALPHA.TXT": b"a" * 100, "DOC/BEAR.TXT": b"a"},
    **{"DOC/GAMMA.DAT": b"c", "DOC/NOEXT": b"", "DOC/SUB/X.TXT": b"", "DOC/AAA/Y": b""},
    "OPD/H.RSC": (SCREENS / "H.RSC").read_bytes(),
}


def _bar_codes(font, style):
    def glyph(code):
        real = font.glyph(code, style)
        bits = [code >> y & 1 | bool(style) << 1 for y in range(real.height)]
        return Plane(real.width, real.height, [row & (1 << real.width) - 1 for row in bits])

    return Typeface(font.info(style), glyph)


@cache
def coded_look(machine):
    ours = FontSet(S3A if machine == "s3" else MACHINES[machine])
    fonts = {
        key: Font(_bar_codes(font, 0), {Style.BOLD: Variant(_bar_codes(font, Style.BOLD))})
        for key, font in [*((n, ours.font(n)) for n in ours.ids), ("clock", ours.clock())]
    }
    pictures = {
        each[:2]: Picture.blank(*each.size, grey=each.planes > 1) for each in SYSTEM_PICTURES
    }
    return SystemAssets(MACHINES[machine], RomAssets(machine, fonts, pictures, {}, {}))


def watched(program, keys, machine, look_at, **more):
    """Calls `look_at` with the screen at each `shot` among the keys."""

    def started(process):
        host, wait = process.host, process.host.wait

        def wait_and_look(timeout):
            key = wait(timeout)
            if key and key.code == Code.F12 and key.down:
                look_at(host.screen)
            return key

        host.wait = wait_and_look

    script = keys.replace("shot", "hold:f12,release:f12")
    return run_opl(program, script, machine, files=FILES, plain=False, started=started, **more)


def photographs(source, assets, *, blinked=False):
    machine, pictures = header(source, "machines"), []
    numbers = [int(n) for n in header(source, "ignore").split(",") if n]

    def photograph(screen):
        for layer in screen.in_front:
            layer.blinked = blinked
        pictures.append(screen.picture())
        for at in range(0, len(numbers), 4):
            pictures[-1].fill(Rect(*numbers[at : at + 4]), Ink.PAPER)

    program = translated(source, header(source, "target", machine))
    run = watched(program, f"wait:4,{header(source, 'keys')}", machine, photograph, assets=assets)
    assert run.failure is None
    return pictures
