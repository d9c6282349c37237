"""Makes uses of a block's attacks, laid over those of the book's monster."""

import re
from dataclasses import dataclass, replace

from model.records.use import Follows, Use
from model.rules.articles import Monster
from model.stat_blocks.blow_lists import is_held
from model.stat_blocks.blow_uses import BlowUses
from model.stat_blocks.hit_effects import POINTER, HitEffects
from model.stat_blocks.matching import end_choice, find_use, is_plain, name_blows
from model.stat_blocks.names import is_power
from model.stat_blocks.pairing import pair_blows
from model.stat_blocks.rider_uses import has_rider
from model.stat_blocks.said import NOTE, Blow

_SHOT = re.compile(r"bow\b|sling|thrown|\b(?:rock|boulder)\Z", re.I)
_BESIDES = re.compile(r"gaze|aura|stench|heat", re.I)


@dataclass
class Armory(BlowUses):
    """Makes the uses of one foe."""

    known: Monster | None = None

    @property
    def every(self) -> tuple[Use, ...]:
        """All that the book has it do."""
        return (*self.known.attacks, *self.known.powers) if self.known else ()

    def make_uses(self) -> tuple[list[Use], list[Use]]:
        """Returns one round's attacks, and what it can do instead or what follows from them."""
        said, known, every = self.said, self.known, self.every
        following = [use for use in every if use.follows]
        effects = HitEffects(said, self.cursor, every, following)
        theirs = [use for use in known.attacks if not use.follows] if known else []
        unsaid = [use for use in every if not use.follows]
        blows = _with_weapons(pair_blows(said, self.cursor), said.weapons[:6])
        attacks, powers = list[Use](), list[Use]()
        if any(not is_plain(use) for use in every):
            # "Special" stands for whatever the book says.
            listed, blows = blows, [it for it in blows if not self._only_points(it)]
            for plain in filter(is_plain, theirs if listed and not blows else ()):
                said.conversions.append(f"Its attack is taken for the book's {plain.name.lower()}")
        struck = name_blows([blow for blow in blows if blow.times != "0"], theirs)
        last: Use | None = None
        for blow in (*end_choice(struck, theirs, said), *said.specials):
            spare = blow.only_a_weapon and blow.instead and blow.times == "1" and not blow.plus
            if spare and any("weapon" in it.name.lower() and not it.times for it in attacks):
                continue
            own = find_use(blow, struck, known, self.book) if known and self.book else None
            unsaid = [use for use in unsaid if use is not own]
            if own and self._is_overruled(own, blow):
                following[:] = [it for it in following if it.name != own.name]
                own = None
            if not (use := self.make(blow, own, attacks)):
                continue
            # What follows one of the book's blows still does, whatever the block calls it.
            for place, it in enumerate(following):
                if own and it.follows and it.follows.blow == own.name:
                    following[place] = it.changed(follows=it.follows.changed(blow=use.name))
                    use = _without_dice_of(it, use)
            for rider in blow.riders:
                use = effects.add(use, rider)
            if own and own.follows:
                if blow.natural:
                    use = use.changed(follows=own.follows.changed(natural=blow.natural, hits=1))
                following[:] = [use if it.name == own.name else it for it in following]
                continue
            apart = own not in theirs and len(struck) > 1 and self._is_apart(blow, use, struck)
            # A gaze that the book has in every round stays there, though it is listed apart.
            besides = blow in said.specials and own in theirs and not use.attack
            follows, last = (
                None if own and not is_plain(own) else self._follows(blow, use, attacks, last),
                use,
            )
            if follows:
                following.append(use.changed(attack="", follows=follows))
                continue
            _add(powers if (blow.instead or apart) and not besides else attacks, use)
            powers += self._every_other_round(blow, use)
        # In "spray or bite", the one that rolls to hit is its attack.
        for use in [] if attacks else [it for it in powers if it.attack and it.damage][:1]:
            attacks.append(powers.pop(powers.index(use)))
        # "Attacks: paralysis" names only what follows the book's blow.
        only_follows = struck and not (attacks or powers)
        for use in unsaid:
            if use in theirs and not (blows and use.attack and not only_follows):
                attacks.append(use)
            elif not blows or (use not in theirs and not is_plain(use)):
                powers.append(use)
        attacks, powers = effects.add_listed(attacks, powers)
        powers += following
        self._mark_lost_damage([*attacks, *powers], struck)
        return attacks, powers

    def _only_points(self, blow: Blow) -> bool:
        words = blow.name or blow.span.of(self.cursor.text)
        acts = blow.damage or (blow.riders and not blow.has_note)
        return bool(POINTER.fullmatch(words)) and not acts

    def _is_overruled(self, own: Use, blow: Blow) -> bool:
        """Whether the block has the blow do other than the book's use of that name does."""
        # In other games, an octopus bites in every round.
        bites = own.follows and self.said.descending and own.name in ("Bite", "Beak")
        alike = all(has_rider(own, it.kind) for it in blow.effects)
        return bool(bites) or (blow in self.said.specials and not alike)

    def _follows(
        self, blow: Blow, use: Use, attacks: list[Use], last: Use | None
    ) -> Follows | None:
        """Returns the hit that must come first, if any. `last` is the use listed before it."""
        name, notes = use.name.lower(), self.said.conversions
        if blow.natural and attacks:
            bite = next((it for it in attacks if it.name == "Bite"), attacks[-1])
            return Follows(blow=bite.name, natural=blow.natural)
        claws = next((it for it in attacks if it.times and it.times.base == "2"), None)
        # Each of the book's hugs follows a pair of claws.
        hug = name.endswith(("hug", "rake")) and not blow.instead
        hug = hug or (name.endswith(("rear claw", "hind claw")) and blow in self.said.specials)
        if claws and (hug or re.fullmatch(r"(?:if|when) both \w+ hit", use.gist.lower())):
            notes.append(f"Its {name} is taken to follow when both claws hit")
            if claws.name == "Attack":
                attacks[attacks.index(claws)] = claws.changed(name="Claw")
            return Follows(blow=claws.name.replace("Attack", "Claw"), hits=2)
        # The choke of "2 claws + choke" is added, and is neither a limb nor a weapon.
        added = self.cursor.text[: blow.span.end].rstrip().lower().endswith(f"+ {name}")
        apart = not is_held(blow) or self.weapon(name) or is_power(name) or "weapon" in name
        if last and added and blow.damage and not (apart or blow.instead):
            notes.append(f"Its {name} is taken to follow its {last.name.lower()}")
            return Follows(blow=last.name)
        return None

    def _is_apart(self, blow: Blow, use: Use, struck: list[Blow]) -> bool:
        """Whether it is no part of every round, though the block lists it with no "or"."""
        notes = (it.span.of(self.cursor.text) for it in blow.riders if it.kind == NOTE)
        if blow is not struck[0] and any(
            re.match(r"\(?(?:(?:if|when) (?:both|all|two)|vs|against)\b", it, re.I) for it in notes
        ):
            return True
        armed = (it for it in struck if self.weapon(it.name) or it.name.endswith("weapon"))
        held = [it for it in armed if not _SHOT.search(it.name)]
        either = bool(_SHOT.search(blow.name))
        if blow.name == "weapon" and self.cursor.text.endswith((")/", ")]/"), 0, blow.span.start):
            held, either = struck, True
        if either and any(not it.instead for it in held) and not blow.instead:
            self.said.conversions.append(f"Its {blow.name} is used in place of its {held[0].name}")
            return True
        aimed = blow.counted and use.target == "foe" and blow.name not in ("spell", "special")
        limited = blow.ranged or (blow.per_day and is_held(blow))
        apart = bool(limited or not (use.attack or aimed)) and not _BESIDES.search(use.name)
        if apart and blow.counted and not blow.instead:
            self.said.conversions.append(f"Its {use.name.lower()} is used in place of its blows")
        return apart

    def _mark_lost_damage(self, uses: list[Use], struck: list[Blow]) -> None:
        """Marks any damage that no attack has ended up with, or that has no such die."""
        dealt = [it.damage.base for it in uses if it.damage]
        dealt += [it.damage_each_round.base for it in uses if it.damage_each_round]
        dealt += [it.damage for it in struck if it.per_die]
        for blow in self.said.usual_blows:
            lost = (not any(part in it for it in dealt) for part in blow.damage.split("+") if part)
            if any(lost) or re.search(r"d(?!100|30)(?:2[1-9]|[3-9]\d|\d{3})", blow.damage):
                self.cursor.mark(*blow.span)

    def _every_other_round(self, blow: Blow, use: Use) -> list[Use]:
        """Returns the use for the rounds in which `3/2` attacks are two."""
        if not blow.rate or blow.instead:
            return []
        often = "once" if blow.rate == "1/2" else f"{blow.rate[0]} times"
        self.said.conversions.append(f"It attacks {often} in 2 rounds")
        name, times = f"{use.name}, every other round", int(blow.rate[0]) // 2 + 1
        return [use.changed(name=name, times=times, recharge=1)] if times > 1 else []


def _with_weapons(blows: list[Blow], weapons: list[Blow]) -> list[Blow]:
    """Has a lone attack with no name made with the first of its weapons, and the others instead."""
    others = [replace(it, instead=True) for it in weapons[1:]]
    if not (blows and weapons):
        return blows or [*weapons[:1], *others]
    if (
        len(blows) > 1
        or blows[0].name.lower() not in ("", "weapon")
        or not (blows[0].damage or blows[0].by_weapon)
    ):
        return blows
    blow, first = blows[0], weapons[0]
    # Dice that are given have the weapon's plus in them.
    plus = blow.plus or (0 if blow.damage else first.plus)
    return [replace(blow, name=first.name, plus=plus, to_hit=blow.to_hit or first.to_hit), *others]


def _without_dice_of(follower: Use, use: Use) -> Use:
    """The heat of `3d10 + 1d10 heat` counts once, where the book has it follow the blow."""
    if not (use.damage and follower.damage):
        return use
    return use.changed(damage=use.damage.base.removesuffix(f"+{follower.damage.base}"))


def _add(uses: list[Use], use: Use) -> None:
    """Appends a use, or counts it with the last if they are the same blow."""
    times = [it.times.base if it.times else "1" for it in (*uses[-1:], use)]
    same = uses and uses[-1].changed(times=None) == use.changed(times=None)
    if same and all(map(str.isdigit, times)):
        uses[-1] = use.changed(times=sum(map(int, times)))
    else:
        uses.append(use)
