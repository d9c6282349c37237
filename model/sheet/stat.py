"""Numbers that are computed from their reasons, so that the two can't disagree."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from model.modifier import Modifier
from model.words import figure, signed

Origin = Literal["rules", "player", "item", "passing", "bound"]


class Term(NamedTuple):
    amount: int
    source: str
    cite: str = ""
    """Where the rulebook has it, such as `classes.thief.saves.4`."""
    origin: Origin = "rules"

    def opposite(self) -> "Term":
        return Term(-self.amount, self.source, self.cite, self.origin)


class Situation(NamedTuple):
    """A modifier that is offered with a roll. `amount` moves the number as shown."""

    when: str
    amount: int


@dataclass(slots=True)
class Stat:
    key: str
    label: str
    terms: tuple[Term, ...]
    value: int
    style: str = "{:,}"
    lower_is_better: bool = False
    result: str = ""
    """Set where the answer isn't a number: a title, a rate, a table's "T"."""
    note: str = ""
    situations: tuple[Situation, ...] = ()
    overridden: bool = False
    marked: bool = False
    """The player has adjusted or overridden it."""
    swayed: bool = False
    """For paper: an effect changes it, if only by way of another number."""

    @property
    def shown(self) -> str:
        return self.result or figure(self.value, self.style)

    @property
    def shaken(self) -> bool:
        """A condition or an effect is at work on it."""
        return "passing" in [term.origin for term in self.terms]

    @property
    def innate(self) -> int:
        """The value before magic and conditions."""
        ignored = ("passing",) if self.overridden else ("passing", "item")
        return sum(term.amount for term in self.terms if term.origin not in ignored)

    @property
    def by_the_book(self) -> int:
        """Without the adjustments, items and effects that are aimed at this number itself."""
        return sum(term.amount for term in self.terms if term.origin == "rules")

    @property
    def unbounded(self) -> int:
        """The value before it is held to its lowest or highest."""
        return sum(term.amount for term in self.terms if term.origin != "bound")

    def term(self, source: str = "") -> Term:
        return Term(self.value, source or self.label)

    def reasons(self) -> list[tuple[str, str]]:
        """Each term as a reader sees it: the first plain, the rest with their signs."""
        if self.result:
            return [(term.source, "") for term in self.terms]
        plain_first = "+}" not in self.style
        return [
            (term.source, figure(term.amount) if plain_first and not index else signed(term.amount))
            for index, term in enumerate(self.terms)
        ]


class Figures:
    """Makes a sheet's stats, applying whatever modifiers and overrides aim at each key."""

    def __init__(self, overrides: Mapping[str, int | str], changed_by: Mapping[str, str]) -> None:
        self.stats: dict[str, Stat] = {}
        self._overrides = overrides
        self._changed_by = changed_by
        self._exact: dict[str, list[tuple[Modifier, str, Origin]]] = defaultdict(list)
        self._families: dict[str, list[tuple[Modifier, str, Origin]]] = defaultdict(list)

    def modify(self, modifiers: Iterable[Modifier], owner: str, origin: Origin = "rules") -> None:
        for modifier in modifiers:
            why = modifier.why
            source = f"{why} ({owner})" if why and owner else why or owner or "Adjustment"
            index = self._families if modifier.target.endswith(".*") else self._exact
            index[modifier.target.removesuffix("*")].append((modifier, source, origin))

    def inherit(self, key: str, kind: str) -> None:
        """Whatever the rules aim at the key `kind` reaches `key` too."""
        if key != kind and kind in self._exact:
            self._exact[key] += [each for each in self._exact[kind] if each[2] == "rules"]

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
    ) -> Stat:
        """`restated` marks another stat put differently, which a family mustn't modify twice."""
        lasting = self._credited(terms)
        passing: list[Term] = []
        offered = list(situations)
        for modifier, source, origin in self._aimed_at(key, restated):
            amount = modifier.amount(lower_is_better)
            if modifier.when:
                offered.append(Situation(modifier.when, amount))
            else:
                (passing if origin == "passing" else lasting).append(
                    Term(amount, source, "", origin)
                )
        override = self._overrides.get(key)
        if isinstance(override, int):
            gap = override - sum(term.amount for term in lasting)
            lasting.append(Term(gap, f"Overridden to {figure(override)}", "", "player"))
            # The player's figure may lie outside the book's bounds.
            lowest = lowest if lowest is None else min(lowest, override)
            highest = highest if highest is None else max(highest, override)
        every = lasting + passing
        value = sum([term.amount for term in every])
        if lowest is not None and value < lowest:
            every.append(Term(lowest - value, f"At least {figure(lowest)}", "", "bound"))
            value = lowest
        elif highest is not None and value > highest:
            every.append(Term(highest - value, f"At most {figure(highest)}", "", "bound"))
            value = highest
        result = override if isinstance(override, str) else ""
        if result:
            every.append(Term(0, f"Overridden to {result}", "", "player"))
        marked = "player" in [term.origin for term in every]
        stat = self.stats[key] = Stat(
            key,
            label,
            tuple(every),
            value,
            style,
            lower_is_better,
            result,
            note,
            tuple(offered),
            override is not None,
            marked,
        )
        return stat

    def result(self, key: str, label: str, text: str, *reasons: Term, note: str = "") -> Stat:
        """A value that isn't a number. Modifiers add whole attacks to a rate, such as 3/2."""
        if rate := re.fullmatch(r"(\d+)/(\d+)", text):
            attacks, rounds = int(rate[1]), int(rate[2])
            for modifier, source, origin in self._exact.get(key, ()):
                more, when = modifier.amount(False), modifier.when
                attacks = attacks if when else max(0, attacks + more * rounds)
                only = f", only if {when}" * bool(when)
                reasons += (Term(0, f"{source}, {signed(more)} a round{only}", "", origin),)
            text = f"{attacks}/{rounds}"
        if key in self._overrides:
            if isinstance(self._overrides[key], int):
                return self.stat(key, label, *reasons, note=note)
            reasons = (*reasons, Term(0, f"Overridden; by the book, {text}", "", "player"))
        overridden = key in self._overrides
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
        return sum(each.amount(False) for each, _, _ in self._exact.get(key, ()) if not each.when)

    def _aimed_at(self, key: str, restated: bool) -> list[tuple[Modifier, str, Origin]]:
        found = self._exact.get(key, [])
        if self._families and not restated:
            end = key.find(".")
            while end > 0:
                found = found + self._families.get(key[: end + 1], [])
                end = key.find(".", end + 1)
        return found

    def _credited(self, terms: Iterable[Term | None]) -> list[Term]:
        """The terms, with any that a house rule changed naming it."""
        if not self._changed_by:
            return [*filter(None, terms)]
        return [self._with_house_rule(term) for term in terms if term]

    def _with_house_rule(self, term: Term) -> Term:
        path = term.cite
        while path and path not in self._changed_by:
            path = path.rpartition(".")[0]
        return term._replace(source=f"{term.source} ({self._changed_by[path]})") if path else term


def unless_zero(amount: int, source: str, cite: str = "") -> Term | None:
    return Term(amount, source, cite) if amount else None
