"""The handhelds. Every difference between them is a field here, so a new one is a new `Machine`."""

from datetime import datetime
from enum import Flag, auto
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from psioncrib.metrics import PixelStyle


class Feature(Flag):
    """What only some machines can do."""

    NONE = 0
    SERIES_3A_OPL = auto()  # It runs modules that were translated for the Series 3a.
    LATER_SERVICES = auto()  # It has the system services that came with the Series 3a.
    DIGITAL_SOUND = auto()  # It plays sound files, and tunes in two voices on SND:.
    FREE_COUNTER = auto()  # It has the FRC: device.
    HELP = auto()  # Programs can show the system's help, and Help closes a dialog or menu.
    CALENDAR = auto()  # Tab opens a calendar over dDATE.
    DIALOG_BLOCK = auto()  # A program can POKE a dialog's description, to get dividing lines.
    RICH_MENUS = auto()  # Menus have rules, and Shift and Control matter to a hot-key.
    CUT_CORNERS = auto()  # gBORDER has the flag $400.
    GREY_CLOCKS = auto()  # gCLOCK has modes 6 to 10, and its large clock can show the date.
    NUMBERED_FONTS = auto()  # Each font in the ROM also has an id from $2001 up.
    LATER_SIGNS = auto()  # Fonts 10 and 11 have some more symbols below code 32.
    ROUND_STATUS_CLOCK = auto()  # The large status window's clock is round, with black hands.
    NARROW_STATUS = auto()  # STATUSWIN's types 1 and 2 are the same window, which has no icon.
    MIXED_CASE_ERRORS = auto()  # The error screen has a procedure as Module\Name.


# The Series 3a has these, and so has each later machine.
_SERIES_3A_FEATURES = ~(
    Feature.LATER_SIGNS
    | Feature.ROUND_STATUS_CLOCK
    | Feature.NARROW_STATUS
    | Feature.MIXED_CASE_ERRORS
)


class Quirk(Flag):
    """The faults and oddities that only some machines have."""

    NONE = 0
    SCROLL_READS_MEMORY = auto()  # gSCROLL brings in whatever memory holds beyond the edges.
    BOXED_TEXT_LOST = auto()  # gPRINTB loses right-aligned text if the pen is left of the window.
    SHORT_HIGHLIGHT = auto()  # gXPRINT's highlight does not allow for double height.
    FILE_LIST_LOOKS_AHEAD = auto()  # The file list opens with the line after the cursor visible.
    # FINDFIELD skips the first record when it searches from the start, and gives 1 for a
    # backward search that fails.
    FAULTY_FINDFIELD = auto()
    # CMD$(4), the "alias", has the extension of an application's documents. It is not put in
    # capitals, and is empty if the application has no documents.
    RAW_ALIAS = auto()


class SystemInfo(NamedTuple):
    """The numbers that the operating system reports about itself."""

    os_version: int
    rom_version: int
    window_server_version: int
    file_server_version: int
    screen_type: int
    power_supply_type: int
    fitted_paragraphs: int  # The size of RAM, in paragraphs of 16 bytes.
    free_paragraphs: int
    ram_disk_paragraphs: int
    processes: str  # The names of the processes that were running before the program, in order.
    process_id_step: int  # The difference between one process's id and the next one's.
    drivers: str  # The names of the logical device drivers, in the order that they are listed.
    physical_drivers: str
    has_backlight: bool
    # A new machine has these settings.
    variables: tuple[tuple[bytes, bytes], ...]  # The names and values in the environment.
    backlight_ticks: int
    battery_type: int
    last_country_flag: int  # Byte 31 of the country data.
    contrast: int
    sound_flags: int
    tempo: int
    volume: int


class Machine(NamedTuple):
    """One model of handheld."""

    name: str  # The name in flags and stored files.
    title: str
    width: int
    height: int
    grey: bool  # Whether the screen has a grey plane.
    version: int  # The version of its OPL translator and runtime, as object files give it.
    opl_target: str  # The value of its translator's `Target`.
    features: Feature
    quirks: Quirk
    system: SystemInfo

    icon_side: int
    font: int  # The id of the default font for drawing, dialogs and menus.
    bold_font: int | None  # The id of the font for bold in dialogs, or None to embolden `font`.
    font_count: int  # The built-in fonts have the ids from 1 to this.
    console_font: int
    console_style: int  # The console's gSTYLE.
    picture_set: str  # The name of its icons and clock faces in `graphics.system_pictures`.
    style_name: str  # The name of its dialogs' and menus' style in `metrics.STYLES`.
    status_widths: tuple[int, ...]  # The width of the status window, for each STATUSWIN type.
    default_status: int  # The type that STATUSWIN ON shows.

    slowness: float  # How many times longer than a Series 3a it takes over the same work.
    message_seconds: float  # How long gIPRINT's message lasts.
    busy_blink_seconds: float
    reset_time: datetime  # What a new machine's clock says. A scripted run starts there.
    random_seed: int  # The state of RND before any RANDOMIZE.
    first_frame: int  # The address of the first procedure's frame, where the heap starts.
    frame_overhead: int  # The bytes that each frame takes besides its variables and code.
    event_queue_length: int
    graphics_memory: int  # The bytes that are free for windows, bitmaps and fonts.
    # The keys that service $288E scans: a line for each 16 bits, lowest bit first. "." is a key
    # that we lack. Two characters together are one key, without and with Shift.
    key_matrix: str = ""
    longest_error_place: int = 31  # The error screen has this many characters for names.
    disks: str = "AMBC"  # The letters of the disks that dFILE offers, in its order.
    help_prefix: str = "Help: "  # This comes before the title of each page of help.
    help_topic: str = "About Help"  # The title of the page that explains help.
    factory_folders: tuple[str, ...] = ()  # The folders besides OPD on a new machine's drive M.
    has_rom_media_files: bool = False  # Whether ROM:: holds font files and alarm sounds.
    # The error texts that differ from the Series 3a's. None stands for an unknown error.
    error_texts: tuple[tuple[int, str | None], ...] = ()
    emulates: "Machine | None" = None  # It imitates this machine when it runs a Series 3 program.

    def __hash__(self) -> int:
        return hash(self.name)

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height

    @property
    def style(self) -> "PixelStyle":
        from psioncrib.metrics import STYLES  # Most commands draw nothing, and need not import it.

        return STYLES[self.style_name]


_FIRST_PROCESSES = "SYS$NULL SYS$MANG SYS$FSRV SYS$WSRV SYS$SHLL"
_SERVER_FLAGS = b"$WS_FL", b"\x7a\0"
_FILING_SYSTEMS = "FSY.REM FSY.LOC FSY.ROM"
_DISK_DRIVERS = "LOC.TYM LOC.TY2 LOC.TY1 LOC.TY0"

S3 = Machine(
    name="s3",
    title="Series 3",
    width=240,
    height=80,
    grey=False,
    version=0x110F,
    opl_target="s3",
    features=Feature.NONE,
    quirks=~Quirk.NONE,  # It has every quirk.
    system=SystemInfo(
        os_version=0x236F,
        rom_version=0x191F,
        window_server_version=0x11,
        file_server_version=2,
        screen_type=5,
        power_supply_type=2,
        fitted_paragraphs=0x4000,
        free_paragraphs=0x2000,
        ram_disk_paragraphs=400,
        processes=f"{_FIRST_PROCESSES} TIME DATA WORD AGENDA WORLD CALC",
        process_id_step=60,
        drivers="WLD ALM DBG CON NCP LLC MAS PAR TTY SND TIM TXT FIL",
        physical_drivers=f"{_FILING_SYSTEMS} {_DISK_DRIVERS} TTY.UAR",
        has_backlight=False,
        variables=((b"$LA", b"\1"),),
        backlight_ticks=0,
        battery_type=0,
        last_country_flag=0,
        contrast=7,
        sound_flags=0x0F,
        tempo=125,
        volume=3,
    ),
    icon_side=24,
    font=1,
    bold_font=2,
    font_count=3,
    console_font=1,
    console_style=16,
    picture_set="s3",
    style_name="s3",
    status_widths=(0, 16, 32, 51),
    default_status=3,
    slowness=2.08,
    message_seconds=2.25,
    busy_blink_seconds=1.0,
    reset_time=datetime(1991, 9, 3, 10, 10),
    random_seed=0xA5A5_A5A5,
    first_frame=0x1D4E,
    frame_overhead=2,
    event_queue_length=9,
    graphics_memory=180 * 1024,
    factory_folders=("AGN", "DAT", "WLD", "WRD"),
    error_texts=((-13, "Process table full"), (-24, None), (-25, None)),
)
S3A = Machine(
    name="s3a",
    title="Series 3a",
    width=480,
    height=160,
    grey=True,
    version=0x111F,
    opl_target="s3a",
    features=_SERIES_3A_FEATURES,
    quirks=Quirk.FAULTY_FINDFIELD,
    system=SystemInfo(
        os_version=0x320F,
        rom_version=0x322F,
        window_server_version=0x42,
        file_server_version=3,
        screen_type=11,
        power_supply_type=3,
        fitted_paragraphs=0x8000,
        free_paragraphs=0x5000,
        ram_disk_paragraphs=432,
        processes=f"{_FIRST_PROCESSES} TIME",
        process_id_step=62,
        drivers="NCP FRC WLD ALM DBG CON XMD LLC MAS PAR TTY SND TIM TXT FIL",
        physical_drivers=f"{_FILING_SYSTEMS} {_DISK_DRIVERS} TTY.UAR",
        has_backlight=False,
        variables=(_SERVER_FLAGS, (b"$WS_FNTS", bytes.fromhex("070004000d000d0018000d0004002100"))),
        backlight_ticks=0,
        battery_type=0,
        last_country_flag=0,
        contrast=9,
        sound_flags=0x1F,
        tempo=120,
        volume=2,
    ),
    icon_side=48,
    font=11,
    bold_font=None,
    font_count=13,
    console_font=4,
    console_style=0,
    picture_set="s3a",
    style_name="s3a",
    status_widths=(0, 32, 64, 102),
    default_status=2,
    slowness=1.0,
    message_seconds=1.75,
    busy_blink_seconds=0.75,
    reset_time=datetime(1993, 7, 4, 10, 10),
    random_seed=0xCCCC_CCCC,
    first_frame=0x1E7C,
    frame_overhead=0,
    event_queue_length=17,
    graphics_memory=420 * 1024,
    key_matrix="""
        enter right tab y left down n psion
        . /; -_ += 0) p *: shift
        backspace k i 8? 9( o l ctrl
        . ,< help m j u 7& .
        space r 4$ 5% t g b diamond
        . f v c d e 3£ menu
        . q a z s w x .
        . 1! 2" 6^ .> up h . esc
    """,
    has_rom_media_files=True,
    emulates=S3._replace(style_name="s3 on s3a"),
)
S3C = S3A._replace(
    name="s3c",
    title="Series 3c",
    features=S3A.features | Feature.LATER_SIGNS | Feature.ROUND_STATUS_CLOCK,
    quirks=Quirk.NONE,
    system=S3A.system._replace(
        os_version=0x391F,
        rom_version=0x520F,
        ram_disk_paragraphs=0,
        processes=f"{_FIRST_PROCESSES} SYS$IR SYS$TIP TIME",
        drivers="WSX NCP FRC WLD ALM DBG CON XMD LLC MAS SIR IRP AIR TCK PAR TTY SND TIM TXT FIL",
        physical_drivers=(
            f"{_FILING_SYSTEMS} TTY.CND TTY.SRX LOC.TYC LOC.TYL {_DISK_DRIVERS} TTY.UAR"
        ),
        has_backlight=True,
        backlight_ticks=3840,
        battery_type=1,
        last_country_flag=0xFF,
    ),
    style_name="s3c",
    first_frame=0x207E,
    graphics_memory=360 * 1024,
    help_topic="Using Help",
    error_texts=((-68, "Erase disk failure"),),
    reset_time=datetime(1996, 1, 1, 9, 0),
    emulates=S3._replace(style_name="s3 on s3c"),
)
SIENA = S3A._replace(
    name="siena",
    title="Siena",
    width=240,
    features=S3A.features | Feature.LATER_SIGNS | Feature.NARROW_STATUS | Feature.MIXED_CASE_ERRORS,
    quirks=Quirk.NONE,
    system=S3A.system._replace(
        os_version=0x370F,
        rom_version=0x420F,
        window_server_version=0x72,
        screen_type=14,
        ram_disk_paragraphs=496,
        processes=S3C.system.processes,
        variables=(
            _SERVER_FLAGS,
            (b"$WS_FNTS", bytes.fromhex("0f000d000d000d0018000d000d00210000000100")),
        ),
        drivers="NCP FRC WLD ALM DBG CON XMD LLC MAS SIR TCK PAR TTY SND TIM TXT FIL",
        physical_drivers=f"{_FILING_SYSTEMS} TTY.CND LOC.TYC LOC.TYL {_DISK_DRIVERS}",
        battery_type=1,
        last_country_flag=0xFF,
        contrast=8,
    ),
    font=10,
    console_font=1,
    console_style=16,
    style_name="siena",
    status_widths=(0, 36, 36, 51),
    first_frame=0x2090,
    key_matrix="""
        7 6 5 4 3 2 1 0
        w d c space ;: o 8
        e f v help ,< p 9 psion
        r g b left .> -_ = shift
        t h n down up enter +
        y j m right /? backspace *
        q s x diamond l i . . esc
        tab a z menu k u . ctrl
    """,
    error_texts=S3C.error_texts,
    longest_error_place=21,
    disks="AM",
    help_prefix="",
    reset_time=S3C.reset_time,
    emulates=S3._replace(style_name="s3 on siena"),
)
MACHINES = {machine.name: machine for machine in (S3, S3A, S3C, SIENA)}
# The first machine to have each version of OPL.
BY_VERSION = {machine.version: machine for machine in (S3, S3A)}
# The console holds this many characters on the largest screen, in the smallest built-in font.
_MOST_COLUMNS, _MOST_ROWS = 80, 23


def unknown_screen(columns: int, rows: int) -> str:
    """Return what to say of a SCREEN that is too large for every machine, or else ""."""
    if columns <= _MOST_COLUMNS and rows <= _MOST_ROWS:
        return ""
    return f"it asks for a screen of {columns} by {rows}, which none of these machines has"
