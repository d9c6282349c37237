"""Coins: counting them, paying with change, and the tithe."""

from collections.abc import Iterator, Mapping
from functools import partial

from model.basics.errors import RollbookError
from model.basics.words import capitalized, decimal, dotted
from model.games.common.hero import BaseHero
from model.games.common.kits import tithe_percent
from model.games.common.outfit import Outfit
from model.records.character import Character
from model.records.entries import LedgerEntry
from model.rules.rulebook import Rulebook
from model.sheet.action import Act, Action
from model.sheet.blocks import Block, Cell, Row, editable, printed_if, quiet
from model.sheet.contents import Contents
from model.sheet.inputs import Input

Coins = dict[str, int]
_LEDGER_ROWS = 100
_AMOUNT = Input("amount", "Amount", "decimal", optional=True, hint="−12 to spend, 50 to gain")
_WHY = Input("why", "For", optional=True, hint="Lodging, a share of the hoard…")


class ShortOfCoinsError(RollbookError):
    def __init__(self, text: str, lacking: int) -> None:
        super().__init__(text)
        self.lacking = lacking
        """In the smallest coin."""


def main_coin(book: Rulebook) -> tuple[str, int]:
    """Returns the name and value of the largest common coin, in which prices are typed."""
    return max(
        ((name, coin.value) for name, coin in book.coins.items() if coin.common),
        key=lambda pair: pair[1],
    )


def typed_price(book: Rulebook, amount: float) -> int:
    """Converts a price typed in the main coin into the smallest coin."""
    return round(amount * main_coin(book)[1])


def price_input(book: Rulebook, label: str, price: float | None = None, hint: str = "") -> Input:
    name, value = main_coin(book)
    default = None if price is None else decimal(price / value).replace(",", "")
    return Input(
        "price",
        f"{label} ({name})",
        "decimal",
        default,
        lowest=0,
        optional=True,
        hint=hint,
        unit=name,
    )


def coin_input(key: str, coin: str) -> Input:
    """Makes the field for a count of one kind of coin."""
    return Input(key, coin, "number", lowest=0, optional=True, unit=coin)


def coins_value(book: Rulebook, coins: Mapping[str, int]) -> int:
    return sum(coin.value * coins.get(name, 0) for name, coin in book.coins.items())


def coins_weight(book: Rulebook, coins: Mapping[str, int]) -> float:
    return sum(coin.weight * coins.get(name, 0) for name, coin in book.coins.items())


def in_coins(book: Rulebook, amount: int) -> Coins:
    """Breaks an amount of the smallest coin into common coins, the largest first."""
    coins = {}
    for name, coin in sorted(book.coins.items(), key=lambda pair: -pair[1].value):
        if coin.common and amount >= coin.value:
            coins[name], amount = divmod(amount, coin.value)
    return coins


def break_fraction(book: Rulebook, name: str, amount: float) -> Coins:
    """Returns so many of a coin, with any fraction of one in smaller coins, as far as they go."""
    whole, part = divmod(int(round(abs(amount) * (value := book.coins[name].value), 4)), value)
    coins = {name: whole} | in_coins(book, part)
    return {coin: -count if amount < 0 else count for coin, count in coins.items()}


def coins_text(book: Rulebook, coins: Mapping[str, int]) -> str:
    held = [f"{coins[name]:,} {name}" for name in book.coins if coins.get(name)]
    return " ".join(held) or f"0 {main_coin(book)[0]}"


def money(book: Rulebook, amount: int) -> str:
    """Words an amount of the smallest coin in common coins: `3 gp 5 sp`."""
    return coins_text(book, in_coins(book, amount))


def add_coins(coins: Mapping[str, int], more: Mapping[str, int]) -> Coins:
    total = {name: coins.get(name, 0) + more.get(name, 0) for name in {**coins, **more}}
    return {name: count for name, count in total.items() if count}


def pay_from(book: Rulebook, coins: Mapping[str, int], cost: int) -> Coins:
    """Returns the coins left after paying: exactly if it can, or by breaking the least coin."""
    if cost > coins_value(book, coins):
        held = coins_value(book, coins)
        text = f"That takes {money(book, cost)}, and the purse holds {money(book, held)}"
        raise ShortOfCoinsError(f"{text}: {money(book, cost - held)} too little.", cost - held)
    left = {name: coins.get(name, 0) for name in book.coins} | dict(coins)
    for name, coin in sorted(
        book.coins.items(), key=lambda pair: (not pair[1].common, -pair[1].value)
    ):
        count = min(left[name], cost // coin.value)
        left[name] -= count
        cost -= count * coin.value
    if cost:
        # Every coin still held is worth more than what is owed.
        name = min((name for name in book.coins if left[name]), key=lambda n: book.coins[n].value)
        left[name] -= 1
        cost -= book.coins[name].value
    return add_coins(left, in_coins(book, -cost))


def add_tithe_owed(book: Rulebook, character: Character, gain: int) -> Character:
    """Adds any tithe on this gain to what is owed. A tithe is a minimum, so it rounds up."""
    more = -(-gain * tithe_percent(character, book) // 100)
    if not more:
        return character
    owed = book.STATE.model_validate(character.game_state).tithe_owed
    return character.with_state(tithe_owed=owed + more)


def spend_coins(book: Rulebook, coins: Mapping[str, int], name: str, count: int) -> Coins:
    """Returns the coins left after spending so many of one kind, or else their worth in others."""
    if coins.get(name, 0) >= count:
        return add_coins(coins, {name: -count})
    return pay_from(book, coins, count * book.coins[name].value)


def add_purse(hero: BaseHero, sheet: Contents) -> None:
    book = hero.book
    for name in book.coins:
        inputs = [_AMOUNT._replace(unit=name, to_hundredths=True), _WHY]
        label, edit = f"Gain or spend {name}", partial(_gain_or_spend_coins, book, name)
        sheet.command(Action(name, label, edit, inputs, words=[name], button="Gain or spend"))
    if owed := _tithe_owed(book, hero.character):
        edit = partial(_pay_tithe, owed)
        sheet.command(Action("tithe", "Pay the tithe", edit, words=["tithe"], button="Tithe"))
    sheet.show("gear", lambda: _purse_blocks(hero))
    sheet.show("notes", lambda: _ledger_blocks(hero.character))


def _gain_or_spend_coins(book: Rulebook, name: str, act: Act) -> Character:
    coins, why = act.character.coins, act.text("why")
    # `gp 1 2` and `gp 5 sp 3` mustn't gain the first amount, with the rest as the reason.
    unclear = why and (not why[0].isalpha() or why.split()[0].lower() in book.coins)
    if unclear or not act.given("amount"):
        raise RollbookError("Give one amount, and then any words for what it is for.")
    amount = act.decimal("amount")
    moved = break_fraction(book, name, abs(amount))
    if amount >= 0:
        act.character = add_tithe_owed(book, act.character, coins_value(book, moved))
    else:
        pay_from(book, coins, coins_value(book, moved))  # A refusal names the whole sum.
    for coin, count in moved.items():
        coins = spend_coins(book, coins, coin, count if amount < 0 else -count)
    told = coins_text(book, moved) if any(moved.values()) else f"0 {name}"
    done = f"{'Gained' if amount >= 0 else 'Spent'} {told}"
    detail = dotted(done if why else "", f"Purse: {coins_text(book, coins)}")
    return act.logged(capitalized(why) or done, detail, coins=coins)


def _tithe_owed(book: Rulebook, character: Character) -> int:
    tithes = tithe_percent(character, book)
    return book.STATE.model_validate(character.game_state).tithe_owed if tithes else 0


def _wealth(book: Rulebook, character: Character, owned: Outfit) -> int:
    things = sum((each.price or 0) * each.item.quantity for each in owned)
    return coins_value(book, character.coins) + round(things)


def wealth_text(book: Rulebook, character: Character, owned: Outfit) -> str:
    """Words what the coins are worth, alone and with the gear, and any tithe that is owed."""
    owed, wealth = _tithe_owed(book, character), _wealth(book, character, owned)
    in_purse = coins_value(book, character.coins)
    stowed = sum(coins_value(book, {it.item.name: it.item.quantity}) for it in owned if it.is_coins)
    in_all = money(book, in_purse + stowed)
    needs_a_sum = in_all != coins_text(book, character.coins)
    return dotted(
        f"{in_all} in all{', with the stowed coins' * bool(stowed)}" if needs_a_sum else "",
        f"Worth {money(book, wealth)} with the gear" if wealth > in_purse + stowed else "",
        f"{money(book, owed)} owed in tithe" if owed else "",
    )


def coin_count_action(character: Character, name: str) -> Action:
    """Makes the action that retypes how many of a coin are in the purse."""
    ask = coin_input("count", name)._replace(default=character.coins.get(name, 0))
    return Action(f"coins.{name}", f"Count of {name}", partial(_set_coin_count, name), [ask])


def _purse_blocks(hero: BaseHero) -> Iterator[Block]:
    book, character = hero.book, hero.character
    rows = []
    for name in book.coins:
        count = character.coins.get(name, 0)
        cells = (Cell(name), editable(f"{count:,}", coin_count_action(character, name)))
        rows.append(Row(name, cells, section=printed_if(count or book.coins[name].common)))
    if owed := _tithe_owed(book, character):
        rows.append(Row("tithe", (Cell("Tithe owed"), Cell(money(book, owed)))))
    wealth = _wealth(book, character, hero.possessions)
    cells = (Cell("Total wealth"), Cell(money(book, wealth), "quiet"))
    rows.append(
        Row("wealth", cells, about="Coins, and all that is owned at its price.", section="screen")
    )
    caption = money(book, coins_value(book, character.coins)) if len(book.coins) > 1 else ""
    yield Block("purse", "Purse", rows, caption=caption, compact=True)


def ledger_day(entry: LedgerEntry, book: Rulebook) -> str:
    """Words when an entry was made: by the game's day where that is known, or else the date."""
    clock = entry.clock
    return (
        f"{entry.at:%d %b}" if clock is None else f"Day {clock // book.play.rounds_in('day') + 1}"
    )


def _ledger_blocks(character: Character) -> Iterator[Block]:
    entries = [entry for entry in character.ledger if entry.coins or entry.goods]
    rows = [
        Row(it.id, (Cell(it.amount, detail=it.why), quiet(it.at.date().isoformat())))
        for it in reversed(entries[-_LEDGER_ROWS:])
    ]
    yield Block(
        "loot",
        "Money and loot",
        rows,
        caption=f"The latest {len(rows)} of {len(entries):,}" if len(rows) < len(entries) else "",
        empty="Coins and items are listed here as they come and go.",
        section="journal",
        in_guide=False,
    )


def _set_coin_count(name: str, act: Act) -> Character:
    return act.character.changed(
        coins=add_coins(act.character.coins | {name: act.number("count")}, {})
    )


def _pay_tithe(owed: int, act: Act) -> Character:
    coins = pay_from(act.book, act.character.coins, owed)
    return act.logged("Paid the tithe", money(act.book, owed), coins=coins).with_state(tithe_owed=0)
