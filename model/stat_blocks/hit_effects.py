"""Gives a foe's blows what the block says that a hit does, beside what the book has it do."""

import re
from dataclasses import dataclass

from model.basics import limits
from model.basics.words import dotted
from model.records.use import Follows, Save, Use
from model.stat_blocks.blow_lists import are_alike
from model.stat_blocks.cursor import BRACKETED, Cursor
from model.stat_blocks.names import is_power
from model.stat_blocks.pairing import EACH_PARALYZES
from model.stat_blocks.rider_uses import add_rider, has_rider, needs_own_use
from model.stat_blocks.riders import is_deadly
from model.stat_blocks.said import NOTE, Rider, Said

POINTER = re.compile(r"special|see \w+(?: \w+)?", re.I)
_CAST = ("charm", "sleep", "blind")
"""Listed alone, these are more often spells than what a hit does."""
_NAMES = {"harm": "More damage", "bleed": "Damage each round", "score": "Ability damage"}
_NAMES |= {"drain": "Energy drain", "petrify": "Petrification", "blind": "Blindness"}


@dataclass
class HitEffects:
    said: Said
    cursor: Cursor
    every: tuple[Use, ...]
    """All that the book has it do."""
    following: list[Use]
    """The uses that follow from a hit: the book's, and any that the block adds."""

    def add_listed(self, attacks: list[Use], powers: list[Use]) -> tuple[list[Use], list[Use]]:
        """Adds what is listed apart, as in "SA poison", to the attacks that it goes with."""
        for rider in self.said.riders:
            words = (rider.kind, rider.span.of(self.cursor.text).lower()[:9])
            if any(it.lower().startswith(words) for use in attacks for it in (use.gist, use.name)):
                continue
            if any(has_rider(use, rider.kind) for use in self.following):
                self.following[:] = _with_terms(self.following, rider)
                continue
            takers = [use for use in attacks if has_rider(use, rider.kind)]
            if not takers and self._is_a_power(rider):
                powers = _with_terms(powers, rider)
                continue
            if not (takers := takers or self._guess_takers(attacks, rider)):
                # No rule is lost: each hit says it, for the referee to apply.
                self.cursor.mark(*rider.span)
                cast = rider.kind in _CAST and not rider.limb
                self.said.reminders += [rider.span] if cast else []
                takers, rider = [] if rider.aside or cast else attacks, rider._replace(kind=NOTE)
            attacks = [self.add(it, rider) if it in takers else it for it in attacks]
        return attacks, powers

    def add(self, use: Use, rider: Rider) -> Use:
        """Returns the blow with this added to it, unless that must follow as a use of its own."""
        # Listed once, as in "1d10 + petrification", it is the gaze's and not the bite's.
        listed = [it.kind for blow in (*self.said.attacks, *self.said.damage) for it in blow.riders]
        once = listed.count(rider.kind) < 2
        # A spell of the book's is no reason to take it from a blow that deals damage.
        once = once and not (use.damage and any(rider.kind in it.spell for it in self.every))
        if once and use.attack and not has_rider(use, rider.kind) and self._is_a_power(rider):
            return use
        # A stirge's bare "drain" is of blood.
        if rider.span.of(self.cursor.text) == "drain" and use.damage_each_round:
            return use
        if rider.venom and rider.kind != "poison":
            use = self._without_poison(use)
        books = any(has_rider(it, "score") for it in (use, *self.every))
        if rider.kind == "score" and not (rider.amount or books):
            words, rider = rider.span.of(self.cursor.text), rider._replace(amount="1")
            self.said.conversions.append(f"{words.capitalize()} is taken to be of 1 point")
        leads = rider.kind != NOTE and not use.follows
        if leads and (self._adjust_follower(use, rider) or self._add_follower(use, rider)):
            return use
        if changed := add_rider(use, rider):
            return changed
        self.cursor.mark(*rider.span)
        return self._with_note(use, rider.span.of(self.cursor.text))

    def _without_poison(self, use: Use) -> Use:
        """Drops the book's deadly poison, for one that the block says does something else."""
        venoms = [it for it in self.following if "poison" in it.tags and (it.kills or it.then)]
        self.following[:] = [it for it in self.following if it not in venoms]
        tags = [it for it in use.tags if it != "poison"]
        return use.changed(kills=False, save=None, tags=tags) if use.kills else use

    def _is_a_power(self, rider: Rider) -> bool:
        """Whether the book has this done by a gaze or a song, and by no blow."""
        doing = [use for use in self.every if has_rider(use, rider.kind) or rider.kind in use.spell]
        if rider.kind == "bleed" and not doing:
            # "+ 1d8/round" may be the heat that the book has it give off.
            given = (it.damage.base for it in self.every if it.damage and not it.attack)
            return rider.amount in given
        return {is_power(it.name) or not (it.attack or it.follows) for it in doing} == {True}

    def _with_note(self, use: Use, words: str) -> Use:
        """Has a hit say the block's own words, unless they only name what the book has it do."""
        words = words[1:-1] if re.fullmatch(BRACKETED, words) else words.lstrip("+ ")
        if words.lower().startswith("poison") and not is_deadly(words):
            use = use.changed(kills=False)
        named = len(words.split()) < 3 and any(are_alike(it.name, words) for it in self.every)
        if named or (self.every and POINTER.fullmatch(words)) or words.lower() in use.gist.lower():
            return use
        return use.changed(gist=dotted(use.gist, words[:1].upper() + words[1:])[: limits.LINE])

    def _adjust_follower(self, use: Use, rider: Rider) -> bool:
        """Lays a rider over the use that the book has follow this blow, if there is one."""
        for place, it in enumerate(self.following):
            if it.follows and are_alike(it.follows.blow, use.name) and has_rider(it, rider.kind):
                percent = rider.chance if rider.chance < 100 else it.follows.percent
                it = add_rider(it, rider) or it
                follows = it.follows and it.follows.changed(percent=percent)
                self.following[place] = it.changed(follows=follows)
                return True
        return False

    def _add_follower(self, use: Use, rider: Rider) -> bool:
        follows = Follows(blow=use.name, percent=max(1, rider.chance), each=True)
        name = "Poison" if rider.venom else _NAMES.get(rider.kind, rider.kind.capitalize())
        own = add_rider(Use(name=name, target="foe", follows=follows), rider)
        if not own or not needs_own_use(use, rider):
            return False
        self.following.append(own)
        return True

    def _guess_takers(self, attacks: list[Use], rider: Rider) -> list[Use]:
        """Poison goes with a sting or a bite, and anything else with a lone attack."""
        if named := [use for use in attacks if are_alike(use.name, rider.limb)]:
            return named
        if rider.on_a_hit and not rider.limb:
            return [use for use in attacks if use.attack]
        if rider.aside or (rider.kind in _CAST and not rider.limb):
            return []
        takers: list[Use] = []
        for limb in ("sting", "bite") if _is_poison(rider) and not rider.limb else ():
            takers = takers or [use for use in attacks if are_alike(use.name, limb)]
        # Of "1-4/1-4/1-2", the last is the sting or the bite.
        unnamed = len(attacks) > 1 and all(it.name == "Attack" for it in attacks)
        bitten = _is_poison(rider) or rider.kind == "disease"
        if unnamed and bitten:
            takers = [it for it in attacks[-1:] if not it.times]
        if rider.limb in ("claw", "tentacle"):
            takers, unnamed = [it for it in attacks if it.times], False
        if (
            rider.kind == "paralysis"
            and not rider.venom
            and len(attacks) > 1
            and rider.limb in ("", "touch")
        ):
            self.said.conversions.append(EACH_PARALYZES)
            return attacks
        if len(attacks) == 1 and not any(it.instead for it in self.said.attacks):
            takers = attacks
        for use in takers[:1]:
            words = rider.span.of(self.cursor.text).capitalize()
            which = "last attack" if unnamed else use.name.lower()
            self.said.conversions.append(f"{words} is taken to go with its {which}")
        return takers


def _with_terms(uses: list[Use], rider: Rider) -> list[Use]:
    """Gives the block's save, time or amount to those of the book's uses that do this."""

    def adjust(use: Use) -> Use:
        if rider.kind in use.spell and rider.save and rider.save.bonus:
            return use.changed(save=Save(bonus=rider.save.bonus))
        return (has_rider(use, rider.kind) and add_rider(use, rider)) or use

    return [*map(adjust, uses)]


def _is_poison(rider: Rider) -> bool:
    return rider.kind == "poison" or rider.venom
