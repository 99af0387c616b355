import pytest

from psioncrib.errors import PsioncribError
from psioncrib.graphics.assets import SystemAssets, load_rom
from psioncrib.graphics.fonts import DEFAULT_FONT, Sign, Style
from psioncrib.graphics.system_pictures import SYSTEM_PICTURES
from psioncrib.machines import MACHINES, S3, S3A
from tests.graphics.support import letters, rom, series_3_rom, series_3a_rom


@pytest.fixture
def load(tmp_path):
    def load(data, machine=None):
        (tmp_path / "my.rom").write_bytes(data)
        return load_rom(tmp_path / "my.rom", machine)

    return load


def names(assets):
    return [assets.fonts.font(font_id).name for font_id in assets.fonts.ids]


def test_a_series_3a_rom_says_which_font_has_which_id(load):
    assets = load(series_3a_rom())
    assert assets.machine == S3A
    assert names(assets)[:7] == [
        "Plain",
        "Heavy",
        "Narrow",
        "Alone",
        "Plain",
        "Roman 11",
        "Roman 13",
    ]
    assert assets.fonts.clock().name == "Clock"
    assert assets.fonts.clock(large=True).name == "Clock 35"


@pytest.mark.parametrize(
    ("font_id", "style", "name", "width"),
    [
        (5, Style.ITALIC, "Plain", 4),
        (5, Style.BOLD | Style.UNDERLINE, "Heavy", 7),
        (5, Style.MONO, "Narrow", 3),
        (5, Style.MONO | Style.BOLD, "Narrow", 4),
        (1, Style.BOLD, "Plain", 5),
    ],
)
def test_only_a_collections_own_id_picks_a_member_for_a_style(load, font_id, style, name, width):
    font = load(series_3a_rom()).fonts.font(font_id)
    assert (font.info(style).name, font.width("A", style)) == (name, width)


def test_the_other_machines_rom_gives_what_it_has(load):
    assets = load(series_3_rom(), S3A)
    assert names(assets)[:6] == ["NORM", "BOLD", "DIGT", "Mono 8x8", "NORM", "Roman 11"]
    assert assets.fonts.font(5).info(Style.BOLD).name == "BOLD"
    assert (
        assets.picture("s3-clock")
        == assets.on(S3).picture("clock")
        != SystemAssets(S3).picture("clock")
    )
    assert assets.picture("opl-icon") == SystemAssets(S3A).picture("opl-icon")

    assets = load(series_3a_rom(), S3)
    assert names(assets) == ["Plain", "Heavy", "Narrow"]
    assert assets.picture("blank-icon") == SystemAssets(S3).picture("blank-icon")


def test_a_roms_picture_is_taken_only_if_it_has_the_right_size(load):
    assets = load(series_3a_rom())
    clock = assets.picture("clock")
    assert (clock.black.rows[0] & 0xFF, clock.grey.rows[0] & 0xFF) == (5, 6)
    assert assets.picture("s3-large-clock") == SystemAssets(S3A).picture("s3-large-clock")


def test_each_machine_has_its_own_ids_and_default():
    small, large = SystemAssets(S3).fonts, SystemAssets(S3A).fonts
    assert [n for n in range(-1, 300) if n in small] == [1, 2, 3, 0x9A]
    assert [n for n in range(-1, 300) if n in large] == [*range(1, 14), 0x9A]
    assert small.font(DEFAULT_FONT) is small.font(1)
    assert large.font(DEFAULT_FONT) is large.font(11)
    assert SystemAssets(S3A).on(S3A, default_font=1).fonts.font() is large.font(1)
    with pytest.raises(KeyError):
        small.font(4)


@pytest.mark.parametrize("each", SYSTEM_PICTURES, ids=lambda each: f"{each.machine} {each.name}")
def test_our_pictures_are_the_size_of_the_roms(each):
    picture = SystemAssets(MACHINES[each.machine]).picture(each.name)
    assert picture.size == each.size and any(picture.black.rows)
    assert (picture.grey is not None) == (each.planes == 2)


def test_a_sign_is_a_glyph_of_the_default_font():
    assets = SystemAssets(S3A)
    assert assets.picture("psion-key").black == assets.fonts.font(11).render(Sign.PSION_KEY)
    assert SystemAssets(S3).picture("choice-left").size == (6, 8)


def spoilt(data, marker):
    at = data.index(marker) + 40
    return data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (bytes, "the file is empty"),
        (lambda: letters("A font"), "not a Series 3 or 3a ROM image"),
        (lambda: series_3_rom()[:-16], "not a whole ROM image: it has 524,272 bytes"),
        (lambda: series_3a_rom(2 << 20)[1 << 20 :], "not a whole ROM image: "),
        (lambda: bytes(5 << 20), "larger than the limit"),
        (lambda: rom([], banked=True), "this ROM has none of the Series 3's fonts"),
        (lambda: spoilt(series_3_rom(), b"BOLD  "), "a damaged ROM image: SYS$BOLD.FON: the font"),
        (lambda: spoilt(series_3a_rom(), b"Heavy"), "a damaged ROM image: FAMILY.FON: font 3: "),
        (lambda: rom([("\x1b[2J.FON", b"?")], banked=True), "a damaged ROM image: "),
    ],
)
def test_a_wrong_file_gets_one_line(load, tmp_path, make, cause):
    with pytest.raises(PsioncribError) as caught:
        load(make())
    assert str(caught.value).startswith(f"{tmp_path / 'my.rom'}: {cause}")
    assert str(caught.value).isprintable()


def test_a_file_that_cannot_be_read_is_named(tmp_path):
    with pytest.raises(PsioncribError, match="absent: no such file"):
        load_rom(tmp_path / "absent")
