"""Gives a foe's blows what the block says that a hit does, beside what the book has it do."""

import re
from dataclasses import dataclass

from model.basics import limits
from model.basics.words import capitalized, dotted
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
_NAMES = {"harm": "More damage", "bleed": "Damage each round"}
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
        """Adds what is listed apart, as in "SA poison", to the uses that it goes with."""
        for rider in self.said.riders:
            words = (rider.kind, rider.span.of(self.cursor.text).lower()[:9])
            if any(it.lower().startswith(words) for use in attacks for it in (use.gist, use.name)):
                continue
            if rider.limb != "claw" and any(_does_so(use, rider) for use in self.following):
                self.following[:] = _with_terms(self.following, rider)
                continue
            others = [it for it in powers if it.attack and it not in self.every]
            takers = [use for use in (*attacks, *others) if has_rider(use, rider.kind)]
            if not takers and rider.limb != "claw" and self._is_a_power(rider):
                powers = _with_terms(powers, rider)
                continue
            if not (takers := takers or self._guess_takers(attacks, others, rider)):
                # No rule is lost: each hit says it, for the referee to apply.
                self.cursor.mark(*rider.span)
                cast = rider.kind in _CAST and not rider.limb
                self.said.reminders += [rider.span] if cast else []
                takers, rider = [] if rider.aside or cast else attacks, rider._replace(kind=NOTE)
            attacks = [self.add(it, rider) if it in takers else it for it in attacks]
            powers = [self.add(it, rider) if it in takers else it for it in powers]
        return attacks, powers

    def add(self, use: Use, rider: Rider) -> Use:
        """Returns the blow with this added to it, unless that must follow as a use of its own."""
        # Listed once, as in "1d10 + petrification", it is the gaze's and not the bite's.
        listed = [it.kind for blow in self.said.usual_blows for it in blow.riders]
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
        if leads and self._adjust_follower(use, rider):
            return use
        # A follower knows its blow by name, so that must be unlike the others'.
        alike = use.name == "Attack" and len(self.said.damage) > 1
        named = use.changed(name=rider.limb.capitalize() or "Special attack") if alike else use
        if leads and self._add_follower(named, rider):
            return named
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
        return use.changed(gist=dotted(use.gist, capitalized(words))[: limits.LINE])

    def _adjust_follower(self, use: Use, rider: Rider) -> bool:
        """Lays a rider over the use that the book has follow this blow, if there is one."""
        for place, it in enumerate(self.following):
            if it.follows and are_alike(it.follows.blow, use.name) and _does_so(it, rider):
                percent = rider.chance if rider.chance < 100 else it.follows.percent
                it = add_rider(it, rider) or it
                follows = it.follows and it.follows.changed(percent=percent)
                self.following[place] = it.changed(follows=follows)
                return True
        return False

    def _add_follower(self, use: Use, rider: Rider) -> bool:
        follows = Follows(blow=use.name, percent=max(1, rider.chance), each=True)
        name = "Poison" if rider.venom else _NAMES.get(rider.kind, rider.kind.capitalize())
        name = f"{rider.score.capitalize()} damage" if rider.score and not rider.venom else name
        own = add_rider(Use(name=name, target="foe", follows=follows), rider)
        if not own or not needs_own_use(use, rider):
            return False
        self.following.append(own)
        return True

    def _guess_takers(self, attacks: list[Use], others: list[Use], rider: Rider) -> list[Use]:
        """`others` are the blows that it can strike instead."""
        every = [*attacks, *others]
        if named := [use for use in every if are_alike(use.name, rider.limb)]:
            return named
        if rider.on_a_hit and not rider.limb:
            return [use for use in every if use.attack]
        if rider.aside or (rider.kind in _CAST and not rider.limb):
            return []
        idle = [it for it in every if it.attack and not (it.damage or it.save or it in self.every)]
        paralyzes = rider.kind == "paralysis" and not rider.venom and rider.limb in ("", "touch")
        if paralyzes and len(attacks) > 1 and len(idle) != 1:
            self.said.conversions.append(EACH_PARALYZES)
            return attacks
        alone = len(attacks) == 1 and not any(it.instead for it in self.said.attacks)
        takers = attacks if alone else _likeliest(attacks, rider)
        takers = takers or (idle if len(idle) == 1 else [])
        for use in takers[:1]:
            words = rider.span.of(self.cursor.text).capitalize()
            last = len(attacks) > 1 and use.name == "Attack" and use is attacks[-1]
            which = "last attack" if last else use.name.lower()
            self.said.conversions.append(f"{words} is taken to go with its {which}")
        return takers


def _does_so(use: Use, rider: Rider) -> bool:
    """Whether it does what the rider says, and to the same score."""
    scores = {it.target for it in use.modifiers}
    return has_rider(use, rider.kind) and (not rider.score or f"score.{rider.score}" in scores)


def _with_terms(uses: list[Use], rider: Rider) -> list[Use]:
    """Gives the block's save, time or amount to those of the book's uses that do this."""

    def adjust(use: Use) -> Use:
        if rider.kind in use.spell and rider.save and rider.save.bonus:
            return use.changed(save=Save(bonus=rider.save.bonus))
        return (has_rider(use, rider.kind) and add_rider(use, rider)) or use

    return [*map(adjust, uses)]


def _likeliest(attacks: list[Use], rider: Rider) -> list[Use]:
    """Poison goes with a sting or a bite. Of `1-4/1-4/1-2`, that is the last, after the claws."""
    if rider.limb in ("claw", "tentacle"):
        return [it for it in attacks if it.times]
    venom = rider.kind == "poison" or rider.venom
    if (venom or rider.kind == "disease") and all(it.name == "Attack" for it in attacks):
        return [it for it in attacks[1:][-1:] if not it.times]
    limbs = ("sting", "bite") if venom and not rider.limb else ()
    named = ([use for use in attacks if are_alike(use.name, limb)] for limb in limbs)
    return next(filter(None, named), [])
