"""Phones, large print, pictures, cards, full texts and tags."""

import struct
from io import BytesIO

import pytest
from pypdf import PdfReader

from model.printing import documents
from model.printing.attachment import characters_in
from model.printing.documents import blank_document, party_document, sheet_documents
from model.printing.export import export_sheets
from model.printing.options import PrintOptions
from model.printing.pages import sheet_page
from model.sheet.blocks import Block, Cell, Row
from model.sheet.card import Card, Fact
from tests.builders import item, sheet_of
from tests.model.printing.reading import pages_of, printed, squeezed, text_of

ZAP = Card("Zap", "A cantrip", [Fact("Range", "30 ft")], "Sparks fly.\n\nThey sting.", "Blue ones")


def monk(*cards, **fields):
    sheet = sheet_of("realmz", "human", "monk", **fields)
    rows = [Row(str(n), [Cell("Trick")], card=lambda c=card: c) for n, card in enumerate(cards)]
    if rows:
        sheet.blocks("play").append(Block("tricks", "Tricks", rows))
    return sheet


def type_sizes(pdf):
    sizes = []

    def note(text, matrix, text_matrix, font, size):
        if text.strip():
            sizes.append(size)

    for page in PdfReader(BytesIO(pdf)).pages:
        page.extract_text(visitor_text=note)
    return sizes


def test_a_phone_has_one_narrow_column_with_bookmarks_and_the_character():
    sheet = monk(name="Korg", notes="All was quiet.\n" * 60)
    pdf = printed([sheet], "phone")
    reader = PdfReader(BytesIO(pdf))
    name, within = reader.outline
    titles = [mark.title for mark in within]
    assert name.title == "Korg"
    assert [titles.count(title) for title in ("Saving throws", "Attacks", "Notes")] == [1, 1, 1]
    # On a screen 390 pixels wide, nothing is under twelve of them.
    assert min(type_sizes(pdf)) * 390 / reader.pages[0].mediabox.width >= 12
    assert characters_in(pdf) == [sheet.character]


def test_large_print_has_nothing_under_twelve_points():
    assert min(type_sizes(printed([monk()], large=True))) >= 12


def test_a_png_is_page_one(tmp_path):
    export_sheets([monk(), monk()], tmp_path / "out.PNG", PrintOptions("letter"))
    data = (tmp_path / "out.PNG").read_bytes()
    assert data.startswith(b"\x89PNG")
    assert struct.unpack(">II", data[16:24]) == (1_700, 2_200)


@pytest.mark.parametrize("option", ["cards", "full_texts"])
def test_each_description_prints_once_and_only_when_asked_for(option):
    sheet = monk(ZAP, ZAP, Card("Rope", text="Of hemp."))
    text = text_of(sheet, **{option: True})
    for words in ("Zap", "A cantrip", "Range 30 ft", "Sparks fly. They sting.", "Blue ones"):
        assert text.count(squeezed(words)) == 1
    assert "Rope" not in text
    assert "Sparks" not in str(sheet_page(sheet, PrintOptions()))


def test_a_long_text_goes_on_to_more_cards_and_loses_no_word():
    words = [f"w{n}." for n in range(600)]
    cards = "".join(pages_of(printed([monk(Card("Epic", note=" ".join(words)))], cards=True))[1:])
    assert "".join(words) in cards.replace("EpicContinued", "")
    assert "Continued" in cards


def test_every_kind_of_page_meets_pdf_ua():
    options = PrintOptions("a4", cards=True, full_texts=True)
    for document in (
        *sheet_documents([monk(ZAP)], 1, options),
        party_document([monk()], options, None),
        blank_document("realmz", "monk", (), options),
    ):
        # Typst refuses to write this standard unless its checks pass.
        assert b"pdfuaid" in document._set(format="pdf", pdf_standards=["ua-1"])


def test_a_pdf_joined_from_parts_keeps_its_title_language_and_tags(monkeypatch):
    monkeypatch.setattr(documents, "_MOST_SHEETS", 1)
    reader = PdfReader(BytesIO(printed([monk(name="Korg"), monk(name="Pip")])))
    assert (reader.metadata.title, reader.root_object["/Lang"]) == ("2 characters", "en")
    tree = reader.root_object["/StructTreeRoot"]
    numbers = tree["/ParentTree"]["/Nums"]
    elements = dict(zip(numbers[::2], numbers[1::2], strict=True))
    for page in reader.pages:
        element = elements[page["/StructParents"]].get_object()[0].get_object()
        assert element["/S"] == "/H1"
        assert element["/Pg"] == page
        while element["/S"] != "/Document":
            assert element.indirect_reference in element["/P"]["/K"]
            element = element["/P"]
        assert element.indirect_reference in tree["/K"]


def test_trained_skills_stand_out():
    sheet = sheet_of("oncewas", "human", "fighter", picks={"skill": ["swim"]})
    [skills] = [p for p in sheet_page(sheet, PrintOptions())["panels"] if p["title"] == "Skills"]
    assert [row["name"] for row in skills["rows"] if row["strong"]] == ["Swim"]


def test_the_blank_sheet_has_feats_and_nothing_of_a_race():
    [page] = pages_of(blank_document("oncewas", "fighter", (), PrintOptions("a4")).pdf())
    assert "Feats" in page
    assert "Human" not in page
    assert page.count("Notesfromplay") <= 1


def test_the_party_sheet_has_weapons_perception_thief_abilities_and_retainers():
    owned = {"items": [item("dagger", worn=True)], "followers": [{"name": "Hob", "armor": 13}]}
    thief = sheet_of("oncewas", "human", "thief", **owned)
    [page] = pages_of(party_document([thief] * 6, PrintOptions("letter"), None).pdf())
    for words in ("dagger +1, 1d4", "Perception", "Open Locks", "Hob", "armor 13"):
        assert squeezed(words).lower() in page.lower()


def test_a_spell_prints_once_with_its_dice_and_save_under_its_level():
    fireball = [{"name": "Fireball", "level": 3}]
    sheet = sheet_of("oncewas", "human", "magic-user", 5, spells=fireball, prepared=fireball)
    panels = sheet_page(sheet, PrintOptions())["panels"]
    [(title, row)] = [(p["title"], r) for p in panels for r in p["rows"] if r["name"] == "Fireball"]
    figures = " ".join(aside["text"] for aside in row["asides"])
    assert title == "3rd-level spells"
    assert "5d6" in figures
    assert "save vs Spells for half" in figures
    assert "150" in figures  # Its range: 100 feet, and 10 more a level.
    assert row["detail"]
    assert row["cells"][-1]["total"] == 1


def test_a_slot_with_nothing_prepared_is_not_crossed_out():
    panels = sheet_page(sheet_of("oncewas", "human", "cleric", 5), PrintOptions())["panels"]
    cells = [cell for panel in panels for row in panel["rows"] for cell in row["cells"] if cell]
    assert any(panel["title"] == "Spell slots" for panel in panels)
    assert not any(cell.get("ticked") for cell in cells)
