import string
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pharao_core.frontends.oled.art import read_text_art
from pharao_core.frontends.oled.canvas import ANY_SIZE
from pharao_core.frontends.oled.font import LARGE, MEDIUM, NARROW, SMALL, fit

ACCENTED = "ÄÖÜäöüßéèêëàâáãåçñíîïóôõøúûýÉÅÇØšžčřłŁąęőűğş"


@pytest.mark.parametrize(
    ("width", "height", "font", "lines"),
    [
        (128, 13, LARGE, ("Finde die Ente",)),
        (60, 26, LARGE, ("Finde die", "Ente")),
        (128, 12, MEDIUM, ("Finde die Ente",)),
        (64, 9, SMALL, ("Finde die Ente",)),
        (50, 9, NARROW, ("Finde die Ente",)),
        (36, 9, NARROW, ("Finde die…",)),
    ],
)
def test_the_biggest_font_that_fits_and_shortening_last(width, height, font, lines):
    block = fit("Finde die Ente", ANY_SIZE, width, height)
    assert (block.font, block.lines) == (font, lines)
    assert block.cut == lines[-1].endswith("…")


def test_a_word_breaks_at_a_soft_hyphen_and_otherwise_gets_smaller():
    assert fit("Kinder\u00adwagen", ANY_SIZE, 60, 30).lines == ("Kinder-", "wagen")
    assert fit("Kinder\u00adwagen", ANY_SIZE, 90, 30).lines == ("Kinderwagen",)
    assert fit("Kinderwagen", ANY_SIZE, 60, 30).font is SMALL


def test_a_word_wider_than_the_box_is_split_and_nothing_is_lost():
    block = fit("Donaudampfschifffahrt", ANY_SIZE, 40, 60)
    assert "".join(block.lines).replace("-", "") == "Donaudampfschifffahrt"
    assert not block.cut


@settings(max_examples=150)
@given(
    st.text(st.sampled_from("iWä -\u00ad\n") | st.characters(), max_size=80),
    st.integers(20, 128),
    st.integers(0, 64),
)
def test_text_never_leaves_its_box(text, width, height):
    block = fit(text, ANY_SIZE, width, height)
    assert block.height <= height
    assert all(block.font.image(line).width <= width for line in block.lines)


@pytest.mark.parametrize("font", ANY_SIZE)
def test_every_letter_has_a_shape_of_its_own(font):
    letters = string.ascii_letters + ACCENTED
    assert font.covers(letters + string.digits)
    shapes = {(font.width(letter), font.image(letter).tobytes()) for letter in letters}
    assert len(shapes) == len(letters)


def test_a_name_typed_with_combining_marks_reads_the_same():
    assert fit(unicodedata.normalize("NFD", "Zoë"), ANY_SIZE, 99, 20).lines == ("Zoë",)


def test_an_unknown_character_shows_as_a_box():
    assert SMALL.covers(string.punctuation)
    assert not SMALL.covers("漢")
    assert SMALL.image("漢").getbbox() == (0, 1, 5, 8)


@pytest.mark.parametrize("row", ["#. #", "#.", "#x .#"])
def test_a_slip_in_text_art_is_named_with_its_line(tmp_path, row):
    (tmp_path / "art.txt").write_text(f"= a b\n## ##\n{row}\n")
    with pytest.raises(ValueError, match=r"art\.txt:3: "):
        read_text_art(tmp_path / "art.txt")
