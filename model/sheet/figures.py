"""Makes a sheet's stats, from their terms and the modifiers that aim at them."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from math import ceil, floor, gcd, prod
from operator import attrgetter
from typing import NamedTuple

from model.modifier import Modifier
from model.sheet.stat import Origin, Situation, Stat, Term
from model.words import figure, signed

_PARTS = 60
"""A rate is multiplied in sixtieths, so that halves and thirds come out exact."""
_AMOUNT, _ORIGIN = attrgetter("amount"), attrgetter("origin")
_RATE = re.compile(r"(\d+)/(\d+)")


class Source(NamedTuple):
    """A race, a feat, a worn item or an effect, as far as it changes numbers."""

    modifiers: Sequence[Modifier]
    """A game may go through them more than once."""
    name: str
    origin: Origin = "rules"


class Aimed(NamedTuple):
    modifier: Modifier
    source: str
    origin: Origin

    def term(self, amount: int, how: str = "") -> Term:
        return Term(amount, f"{self.source}, {how}" if how else self.source, "", self.origin)


class Figures:
    """Every source is known from the start, so no stat can be made too early for a modifier."""

    def __init__(
        self,
        sources: Iterable[Source],
        overrides: Mapping[str, int | str],
        changed_by: Mapping[str, str],
    ) -> None:
        self.stats: dict[str, Stat] = {}
        self.families = {"save.*": "All saves", "score.*": "All scores"}
        self._overrides, self._changed_by = overrides, changed_by
        self._exact: dict[str, list[Aimed]] = defaultdict(list)
        self._by_family: dict[str, list[Aimed]] = defaultdict(list)
        for modifiers, owner, origin in sources:
            for modifier in modifiers:
                why = modifier.why
                name = f"{why} ({owner})" if why and owner else why or owner or "Adjustment"
                index = self._by_family if modifier.target.endswith(".*") else self._exact
                index[modifier.target.removesuffix("*")].append(Aimed(modifier, name, origin))
        self._prefixes = tuple(self._by_family)

    def stat(
        self,
        key: str,
        label: str,
        *terms: Term | None,
        style: str = "{:,}",
        lower_is_better: bool = False,
        lowest: int | None = None,
        highest: int | None = None,
        note: str = "",
        situations: Iterable[Situation] = (),
        restated: bool = False,
        kinds: Iterable[str] = (),
        facing: Collection[str] = (),
    ) -> Stat:
        """`restated` marks another stat put differently, which a family mustn't modify twice.

        What the rules aim at a key among `kinds` reaches this one too. Modifiers that hold against
        a tag in `facing` are counted, and not offered.
        """
        every = self._credited(terms) if self._changed_by else [*filter(None, terms)]
        override, aimed = self._overrides.get(key), self._aimed_at(key, restated, kinds)
        if aimed or override is not None:
            counted, situations = [], [*situations]
            for each in _strongest(aimed, lower_is_better):
                modifier = each.modifier
                if modifier.when or (modifier.against and modifier.against not in facing):
                    amount = modifier.amount(lower_is_better)
                    situations.append(
                        Situation(modifier.situation, amount, modifier.against, modifier.group)
                    )
                else:
                    counted.append(each)
            every = _modified(every, counted, override, lower_is_better)
        if isinstance(override, int):
            # The player's figure may lie outside the book's bounds.
            lowest = lowest if lowest is None else min(lowest, override)
            highest = highest if highest is None else max(highest, override)
        value = sum(map(_AMOUNT, every))
        if lowest is not None and value < lowest:
            every.append(Term(lowest - value, f"At least {figure(lowest)}", "", "bound"))
            value = lowest
        elif highest is not None and value > highest:
            every.append(Term(highest - value, f"At most {figure(highest)}", "", "bound"))
            value = highest
        result = override if isinstance(override, str) else ""
        if result:
            every.append(Term(0, f"Overridden to {result}", "", "player"))
        stat = self.stats[key] = Stat(
            key,
            label,
            tuple(every),
            value,
            style,
            lower_is_better,
            result,
            note,
            tuple(situations),
            override is not None,
            "player" in map(_ORIGIN, every),
        )
        return stat

    def result(
        self, key: str, label: str, text: str, *reasons: Term, note: str = "", like: str = ""
    ) -> Stat:
        """A value that isn't a number. Modifiers add whole attacks to a rate, or multiply it.

        Those that aim at the rate that it is `like` reach it too.
        """
        if rate := _RATE.fullmatch(text):
            attacks, rounds = int(rate[1]), int(rate[2])
            aimed = _strongest(self._exact.get(key, []) + self._exact.get(like, []), False)
            for each in sorted(aimed, key=lambda each: each.modifier.times is not None):
                modifier = each.modifier
                more, times = modifier.amount(False), modifier.times
                how = f"{signed(more)} a round" if times is None else f"× {times:g}"
                if modifier.situation:
                    how += f", only if {modifier.situation}"
                elif times is None:
                    attacks = max(0, attacks + more * rounds)
                else:
                    attacks, rounds = round(attacks * times * _PARTS), rounds * _PARTS
                    common = gcd(attacks, rounds) or 1
                    attacks, rounds = attacks // common, rounds // common
                reasons += (each.term(0, how),)
            text = f"{attacks}/{rounds}"
        overridden = key in self._overrides
        if overridden:
            if isinstance(self._overrides[key], int):
                return self.stat(key, label, *reasons, note=note)
            reasons = (*reasons, Term(0, f"Overridden; by the book, {text}", "", "player"))
        stat = self.stats[key] = Stat(
            key,
            label,
            tuple(self._credited(reasons)),
            0,
            note=note,
            result=str(self._overrides.get(key, text)),
            overridden=overridden,
            marked=overridden,
        )
        return stat

    def total(self, key: str) -> int:
        """What modifiers add to a key that has no stat of its own."""
        aimed = _strongest(self._exact.get(key, []), False)
        return sum(each.modifier.amount(False) for each in aimed if not each.modifier.situation)

    def factor(self, key: str) -> float:
        """What modifiers multiply a key by."""
        modifiers = (each.modifier for each in _strongest(self._exact.get(key, []), False))
        return prod(it.times for it in modifiers if it.times is not None and not it.situation)

    def adjusted(self, keys: Iterable[str], first: Term, lower_is_better: bool) -> list[Term]:
        """The terms of a number that is no stat, under whatever aims at any of these keys."""
        found = dict.fromkeys(each for key in keys for each in self._aimed_at(key, False, ()))
        counted = [each for each in found if not each.modifier.situation]
        return _modified([first], _strongest(counted, lower_is_better), None, lower_is_better)

    def against(self, key: str, tag: str) -> list[Term]:
        """What holds for a key only against this tag."""
        aimed = _strongest(self._aimed_at(key, False, ()), False)
        return [
            each.term(each.modifier.amount(False))
            for each in aimed
            if each.modifier.against == tag and not each.modifier.when
        ]

    def nullified(self, family: str) -> frozenset[str]:
        """The members of a family, such as `harm.`, that something multiplies by 0."""
        return frozenset(
            key.removeprefix(family)
            for key, aimed in self._exact.items()
            if key.startswith(family)
            and any(each.modifier.times == 0 and not each.modifier.situation for each in aimed)
        )

    def _aimed_at(self, key: str, restated: bool, kinds: Iterable[str]) -> list[Aimed]:
        found = self._exact.get(key, [])
        for kind in kinds:
            if kind != key and kind in self._exact:
                found = found + [each for each in self._exact[kind] if each.origin == "rules"]
        if not restated and key.startswith(self._prefixes):
            for family in sorted(filter(key.startswith, self._prefixes), key=len):
                found = found + self._by_family[family]
        return found

    def _credited(self, terms: Iterable[Term | None]) -> list[Term]:
        """The terms, with any that a house rule changed naming it."""
        return [self._with_house_rule(term) for term in terms if term]

    def _with_house_rule(self, term: Term) -> Term:
        path = term.cite
        while path and path not in self._changed_by:
            path = path.rpartition(".")[0]
        return term._replace(source=f"{term.source} ({self._changed_by[path]})") if path else term


def _strongest(aimed: list[Aimed], lower_is_better: bool) -> list[Aimed]:
    """Of a group, in one situation, only the most helpful and the most harmful count."""
    if len(aimed) < 2:
        return aimed
    best: dict[object, tuple[float, Aimed]] = {}
    for place, each in enumerate(aimed):
        modifier, help_given = each.modifier, 0.0
        slot: object = place
        if modifier.group:
            fixed = modifier.sets or modifier.improves_to or 0
            scale = 0 if modifier.times is None else modifier.times - 1
            help_given = modifier.amount(lower_is_better) + scale + fixed
            slot = modifier.group, modifier.situation, help_given > 0, bool(scale), bool(fixed)
        if slot not in best or abs(help_given) > best[slot][0]:
            best[slot] = abs(help_given), each
    return [each for _, each in best.values()]


def _modified(
    terms: list[Term], aimed: list[Aimed], override: int | str | None, lower_is_better: bool
) -> list[Term]:
    """What lasts comes first, then any override, and what is passing on top of that."""
    every = [term for term in terms if term.origin != "passing"]
    base = sum([term.amount for term in every])
    lasting = [each for each in aimed if each.origin != "passing"]
    base = _apply(every, lasting, base, lower_is_better)
    if isinstance(override, int):
        gap = override - sum(term.amount for term in every)
        every.append(Term(gap, f"Overridden to {figure(override)}", "", "player"))
        base = override
    every += [term for term in terms if term.origin == "passing"]
    _apply(every, [each for each in aimed if each.origin == "passing"], base, lower_is_better)
    return every


def _apply(terms: list[Term], aimed: list[Aimed], base: int, lower_is_better: bool) -> int:
    """Adds terms for these: first what sets `base`, then what adds, then what multiplies."""
    better = min if lower_is_better else max
    for each in aimed:
        sets, improves_to = each.modifier.sets, each.modifier.improves_to
        new = base if improves_to is None else better(base, improves_to)
        new = new if sets is None else sets
        if new != base:
            terms.append(each.term(new - base, f"making it {figure(new)}"))
            base = new
    for each in aimed:
        amount = each.modifier.amount(lower_is_better)
        if amount or each.modifier.only_adds:
            terms.append(each.term(amount))
    for each in aimed:
        if (times := each.modifier.times) is not None:
            value = sum(term.amount for term in terms)
            rounded = ceil(value * times) if lower_is_better else floor(value * times)
            terms.append(each.term(rounded - value, f"× {times:g}"))
    return base
