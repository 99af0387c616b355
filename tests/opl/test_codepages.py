import pytest

from psioncrib.opl.codepages import guess_code_page


@pytest.mark.parametrize("encoding", ["cp850", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        "£",
        "Café",
        "Größe ändern",
        "Où est la fenêtre ?",
        "¿Otro año?",
        "Não há opções",
        "Välj färg på brädet",
        "È già finito",
        "Öffnen: »Spiel«",
    ],
)
def test_words_give_their_code_page_away(text, encoding):
    assert guess_code_page(f'PRINT "{text}"'.encode(encoding)) == encoding


@pytest.mark.parametrize("text", ["┌──┐", "│ Score │", "■"])
def test_so_do_boxes(text):
    assert guess_code_page(f'PRINT "{text}"'.encode("cp850")) == "cp850"


@pytest.mark.parametrize("data", [b"\xa9 1994", b"\xe9\xa8\xe7", b"Caf\x82 Caf\xe9"])
def test_doubt(data):
    assert guess_code_page(b'a$="' + data + b'"') is None
