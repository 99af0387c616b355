import pytest
from PIL import Image, ImageChops

from psioncrib.graphics.png import to_image
from tests.runtime.popups.support import SCREENS, coded_look, photographs
from tests.runtime.test_cases import header, read


@pytest.mark.parametrize("path", sorted(SCREENS.glob("*.OPL")), ids=lambda path: path.stem)
def test_each_key_leaves_the_screen_as_on_the_machine(path):
    source = read(path)
    pictures = photographs(source, coded_look(header(source, "machines")))
    strip = Image.open(path.with_suffix(".png")).convert("L")
    width, height = pictures[0].size
    assert strip.size == (width, height * len(pictures))
    for number, picture in enumerate(pictures):
        wanted = strip.crop((0, number * height, width, (number + 1) * height))
        wrong = ImageChops.difference(to_image(picture), wanted).getbbox()
        assert not wrong, f"shot {number + 1}"
