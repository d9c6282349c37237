"""The compendium's gods, conditions, skills and rules of play, against the books."""

import os
import re
from pathlib import Path

import pytest

import resources
from model.rules.compendium import Compendium
from tests.books.reading import between, book_text

CHAPTERS = {
    "oncewas": "oncewas/*.qmd",
    "basic-fantasy": "basic-fantasy/part[23458]*.md",
    "realmz": "realmz-tables.txt",
}
NOT_RULES_OF_PLAY = ("allSpells", "spells", "monstersAll", "magicItems", "randomMagicItems")


def topics(game):
    return Compendium(resources.FOLDER / "games" / game).topics


def named(kind):
    entries = topics("oncewas").items()
    return {entry.name: entry for key, entry in entries if key.startswith(f"{kind}/")}


def headings(text, marks="###"):
    return re.findall(rf"^{marks} (.+?)\s*(?:\{{.*)?$", text.replace("’", "'"), re.MULTILINE)


def runs(text, length=8):
    """Of words, and not of a table's figures."""
    words = re.findall(r"[a-z0-9]+", text.lower())
    every = (words[at : at + length] for at in range(len(words) - length + 1))
    return {" ".join(run) for run in every if sum(map(str.isalpha, run)) > length // 2}


@pytest.mark.parametrize("game", CHAPTERS)
def test_no_run_of_eight_words_is_copied(game):
    book_text("rulebooks/realmz-tables.txt")
    files = (Path(os.environ["ROLLBOOK_BOOKS"]) / "rulebooks").glob(CHAPTERS[game])
    printed = runs(" ".join(f.read_text("utf-8") for f in files if f.stem not in NOT_RULES_OF_PLAY))
    assert len(printed) > 500
    copied = {key: runs(f"{it.gist} {it.text}") & printed for key, it in topics(game).items()}
    assert {key: shared for key, shared in copied.items() if shared} == {}


def test_every_god_has_the_rank_that_the_book_gives():
    text, gods = book_text("rulebooks/oncewas/gods.qmd"), named("god")
    chapters = {
        "God": between(text, "## Gods", "## Demigods"),
        "Demigod": between(text, "## Demigods", "## Demon Lords"),
        "Demon Lord": between(text, "## Demon Lords"),
    }
    printed = {name: rank for rank, part in chapters.items() for name in headings(part)}
    assert {name: god.facts["Rank"] for name, god in gods.items()} == printed
    assert len(printed) == 36


def test_every_condition_is_described():
    text = between(book_text("rulebooks/oncewas/healingAndInjuries.qmd"), "## Conditional States")
    ours = {name[:4].lower() for name in named("condition")}
    assert len(headings(text)) == 38
    assert [name for name in headings(text) if name[:4].lower() not in ours] == []


def test_every_skill_is_described():
    printed = headings(book_text("rulebooks/oncewas/skills.qmd"), "##")
    assert {re.split(r" [–(-]", name)[0] for name in printed} == {*named("skill")}


def test_each_poison_has_the_books_price():
    text = between(book_text("rulebooks/oncewas/equipment.qmd"), "## Poisons", "## Clerical")
    rows = topics("oncewas")["rule/poisons"].text.splitlines()[3:]
    prices = [row.split(" | ")[1].replace(",", "") for row in rows]
    assert prices == re.findall(r"Cost\W+(\d+) gp", text)
