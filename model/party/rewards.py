"""Sharing out experience and treasure, and handing things over."""

from collections.abc import Sequence
from dataclasses import replace

from model.aiming import ALONE
from model.belongings import Follower
from model.character import Character
from model.dice import AverageDice
from model.errors import RollbookError
from model.games.catalog import game
from model.games.common import inventory, purse
from model.games.common.mounts import is_alive
from model.games.common.possessions import counted_name, possessions_of, with_contents
from model.party.log import Fate
from model.party.record import Party
from model.party.together import Results
from model.perform import Answers, Performed, act_for, perform, perform_among
from model.rules.rulebook import Rulebook
from model.sheet.action import Act, Action
from model.sheet.sheet import Sheet
from model.words import unused_id


def monster_worth(sheet: Sheet, answers: Answers) -> int:
    """By the game and the house rules of this sheet."""
    rules = game(sheet.character.game)
    return rules.monster_xp(
        sheet.book, act_for(sheet, rules.monster_inputs, answers, AverageDice())
    )


def _takes_a_share(follower: Follower, book: Rulebook) -> bool:
    return follower.retainer and is_alive(follower, book)


def principals_of(sheets: Sequence[Sheet]) -> int:
    return sum(not sheet.character.employer for sheet in sheets)


def retainers_of(sheets: Sequence[Sheet]) -> int:
    """Whole characters, and those who are only a row on their employer's sheet."""
    rows = (_takes_a_share(it, sheet.book) for sheet in sheets for it in sheet.character.followers)
    return len(sheets) - principals_of(sheets) + sum(rows)


def shares(total: int, characters: int, retainers: int) -> tuple[int, int]:
    """A character's share, and a retainer's half share."""
    halves = max(1, 2 * characters + retainers)
    return 2 * total // halves, total // halves


def award_experience(
    sheets: Sequence[Sheet], total: int, why: str, with_retainers: bool, waive: bool = False
) -> Results:
    share, half = shares(
        total, principals_of(sheets), retainers_of(sheets) if with_retainers else 0
    )
    results = Results([], [])
    for sheet in sheets:
        award, serves = sheet.commands["award"], bool(sheet.character.employer)
        if serves and not with_retainers:
            results.sheets.append(sheet)
            continue

        def edit(act: Act, award: Action = award) -> Character:
            followers = [
                f.changed(xp=f.xp + half) if with_retainers and _takes_a_share(f, act.book) else f
                for f in act.character.followers
            ]
            return award.edit(act).changed(followers=followers)

        answers: Answers = {"amount": half if serves else share, "why": why, "waive": waive}
        results.add(perform_among(ALONE, sheet, replace(award, edit=edit), answers))
        results.report.extend(
            Fate(name=follower.name, figure=f"+{half:,}")
            for follower in sheet.character.followers
            if _takes_a_share(follower, sheet.book) and with_retainers
        )
    return results


def split_treasure(party: Party, sheets: Sequence[Sheet]) -> tuple[Party, Results]:
    """Each kind of coin is dealt out evenly, and the odd ones changed for smaller.

    Only what can't be divided in the smallest coin stays in the common treasure.
    """
    book = sheets[0].book
    if len({sheet.character.game for sheet in sheets}) > 1:
        raise RollbookError("These characters don't use the same coins.")
    each = {name: party.coins.get(name, 0) // len(sheets) for name in book.coins}
    odd, left = divmod(
        purse.worth(book, party.coins) - purse.worth(book, each) * len(sheets), len(sheets)
    )
    share = purse.added(each, purse.in_coins(book, odd))
    if not share:
        raise RollbookError("There isn't enough in the common treasure to share.")

    def receive(act: Act) -> Character:
        act.character = purse.tithed(act.book, act.character, purse.worth(book, share))
        coins = purse.added(act.character.coins, share)
        return act.logged("A share of the treasure", purse.coins_text(book, share), coins=coins)

    gold = purse.worth(book, share) // purse.main_coin(book)[1]
    after = [perform(sheet, Action("share", "Share", receive)) for sheet in sheets]
    after = [_with_experience_for(gold, sheet) for sheet in after]
    report = [
        Fate(name=sheet.character.display_name, detail=purse.coins_text(book, share))
        for sheet in sheets
    ]
    foreign = {name: count for name, count in party.coins.items() if name not in book.coins}
    return party.changed(coins=foreign | purse.in_coins(book, left)), Results(after, report)


def _with_experience_for(gold: int, sheet: Sheet) -> Sheet:
    award = sheet.commands.get("treasure_xp")
    return perform(sheet, award, {"amount": gold}) if award and gold else sheet


def handed_over(
    giver: Sheet, receiver: Sheet, item_id: str, count: int | None = None
) -> tuple[Sheet, Performed]:
    """The giver's sheet afterwards, and the receiving. A container goes with all that it holds."""
    if giver.character.game != receiver.character.game:
        raise RollbookError("The two are in different games.")
    possessions = with_contents(possessions_of(giver.character.items, giver.book.gear), item_id)
    item = possessions[0].item
    count = item.quantity if count is None else count
    if count > item.quantity:
        raise RollbookError(f"{giver.character.display_name} has only {item.quantity:,}.")
    moved = (
        [possession.item for possession in possessions]
        if count == item.quantity
        else [item.changed(quantity=count)]
    )
    if any(each.base in giver.book.gear and each.base not in receiver.book.gear for each in moved):
        raise RollbookError(f"{receiver.character.display_name} lacks the house rules for it.")
    name = counted_name(possessions[0].name, count)

    def give(act: Act) -> Character:
        gone = {each.id for each in moved}
        kept = [each for each in act.character.items if each.id not in gone]
        items = (
            kept if count == item.quantity else inventory.fewer(act.character.items, item, count)
        )
        return act.logged(f"Gave {name}", f"to {receiver.character.display_name}", items=items)

    def take(act: Act) -> Character:
        items, new_ids = [*act.character.items], dict[str, str]()
        taken = {each.id for each in items}
        for each in moved:
            new_ids[each.id] = unused_id(each.id, taken)
            taken.add(new_ids[each.id])
            inside = new_ids.get(each.inside, "") if each is not moved[0] else ""
            items.append(
                each.changed(id=new_ids[each.id], inside=inside, worn=False, left_behind=False)
            )
        return act.logged(f"Received {name}", f"from {giver.character.display_name}", items=items)

    return perform(giver, Action("give", "Give", give)), perform_among(
        ALONE, receiver, Action("take", "Take", take)
    )
