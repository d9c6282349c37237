"""Makes a use of one blow, laid over the book's use that it stands for."""

import re
from dataclasses import dataclass

from model.basics import dice, limits
from model.basics.words import capitalized, dotted
from model.games.family.tables.rules import FamilyRules
from model.records.tags import BY_HIT_POINTS, CHARGE, HELD
from model.records.use import Save, Use
from model.stat_blocks.blow_lists import USUAL_WEAPON, is_held
from model.stat_blocks.cursor import Cursor
from model.stat_blocks.names import find_spell, is_power, stems, weapon_damage
from model.stat_blocks.pieces import HARMS
from model.stat_blocks.said import Blow, Said

_MISSILE = re.compile(r"bow\b|sling|javelin|dart|arrow|thrown|hurl|rock|boulder|spit|blowgun", re.I)
_OF_A_BREATH = rf"breath|weapon|cone|line|cloud|gas|frost|ice|steam|fiery|sonic|{HARMS}"
_CHARGING_BONUS = 2
_CHARGES_WITH = re.compile(r"horn|gore|tusk|butt|antler|lance", re.I)
_SEIZES = re.compile(r"swallow|engulf|attach|grab|grapple", re.I)
_ELEMENTS = {"fire": "fire", "flame": "fire", "cold": "cold", "frost": "cold", "ice": "cold"}
_ELEMENTS |= {"acid": "acid", "lightning": "lightning"}


@dataclass
class BlowUses:
    said: Said
    cursor: Cursor
    book: FamilyRules | None = None
    level: int = 1
    strength: int = 0
    """The bonus of one who has a class, for weapons whose damage the block doesn't give."""
    bonus: int = 0
    """Its attack bonus."""

    def weapon(self, name: str) -> str:
        return weapon_damage(name, self.book) if self.book else ""

    def make(self, blow: Blow, own: Use | None, usual: list[Use]) -> Use | None:
        """`usual` are its attacks so far. Returns None for the mere mention of listed spells."""
        # A "petrifying gaze" says no more than the book's Gaze does.
        same = own and blow in self.said.specials and blow.effects
        name = own.name if own and (same or not blow.name) else blow.name.capitalize()
        name = name or ("Weapon" if blow.by_weapon else "Attack")
        if not own and is_power(name) and stems(name)[0] in ("spell", "magic") and self.said.spells:
            return None
        damage = self._damage(blow, own, usual)
        use = own or self._new_use(blow, name, damage)
        acts = damage or use.damage or use.conditions or use.spell or blow.by_points
        if not (own or acts) and not blow.effects:
            self.cursor.mark(*blow.span)
        several = use.times if blow.plural and not blow.counted and blow.instead else None
        use = use.changed(
            name=name,
            times=blow.times if blow.times != "1" else several,
            damage=damage or use.damage,
        )
        if own and own.damage and own.damage == own.damage_each_round:
            use = use.changed(damage_each_round=use.damage)
        return self._with_terms(self._with_bonus(use, blow, damage), blow)

    def _new_use(self, blow: Blow, name: str, damage: str) -> Use:
        words, apart = stems(name), blow in self.said.specials or (blow.per_day and is_held(blow))
        spell = apart and self.book and find_spell(name, self.book)
        if spell and not (blow.save or blow.effects or blow.natural):
            return Use(spell=spell[0], level=max(1, self.level))
        use = Use(
            target="foe", attack="missile" if blow.ranged or _MISSILE.search(name) else "melee"
        )
        if blow.natural and not blow.effects and _SEIZES.match(name):
            return use.changed(tags=[HELD], conditions=["grappled"])
        if words == ("charge",):
            return use.changed(tags=[CHARGE], to_hit=_CHARGING_BONUS + self.said.to_hit)
        elements = [_ELEMENTS[it] for it in words if it in _ELEMENTS][:1]
        saved = not damage and any(it.save for it in blow.riders) and not _is_struck(blow)
        if not (is_power(name) or (apart and (saved or blow.save or blow.area))):
            return use
        use = use.changed(attack="", target="area" if blow.area else "foe", tags=elements)
        if words[:1] in (("spell",), ("magic",)) and not (damage or blow.effects):
            return use.changed(gist="It casts a spell")
        if "breath" not in words or not self.book:
            return use
        afflicts = not (damage or blow.by_points) and blow.riders and not blow.has_note
        save = None if afflicts else Save(against="breath", does="halves")
        use = use.changed(target="area", tags=[*elements, "breath"], save=save)
        # One of polymorph or of fear is left to the referee.
        burns = all(re.fullmatch(_OF_A_BREATH, it) for it in words)
        told = any("special" in it.span.of(self.cursor.text).lower() for it in blow.riders)
        # Apart from a list of attacks, only a dragon's is known to go by its hit dice.
        usual = blow not in self.said.specials or "dragon" in stems(self.said.name)
        if burns and usual and not (damage or afflicts or told or blow.by_points):
            damage = f"{max(1, self.level)}d{self.book.encounters.hit_die}"
            self.said.conversions.append(f"Its breath does {damage}, as a dragon's would")
            return use.changed(damage=damage)
        return use

    def _damage(self, blow: Blow, own: Use | None, usual: list[Use]) -> str:
        if blow.name == "charge" and (blow.doubled or blow.plus) and not blow.damage:
            return _charge_damage(blow, usual)
        damage = blow.damage or self._weapon_damage(blow, own)
        if not damage and not (own and own.damage != own.damage_each_round):
            # What does "1d8 per round" does so on the hit too.
            damage = next((it.amount for it in blow.riders if it.kind == "bleed"), "")
        if own and not own.damage and blow.instead:
            # The block's one damage is for its blow, and not for a thunderclap that does none.
            damage = "" if [damage] == [it.damage for it in self.said.damage] else damage
        if blow.per_die:
            damage = str(dice.repeat(dice.parse(damage), max(1, self.level)))
        if blow.plus_per_die:
            damage += f"+{blow.plus_per_die * max(1, self.level)}"
        return damage

    def _weapon_damage(self, blow: Blow, own: Use | None) -> str:
        """Returns the dice of the weapon that a blow is struck with, or "" if there is none."""
        rolled = self.weapon(blow.name)
        if rolled and blow.by_weapon and own and own.damage:
            # A giant's club is no man's.
            rolled = re.sub(r"[+-]\d+\Z", "", own.damage.base) if blow.plus else own.damage.base
        if not rolled and not (blow.by_weapon or blow.name.lower() == "weapon"):
            return ""
        rolled = rolled or next((self.weapon(it.name) for it in self.said.weapons), "")
        if not rolled:
            rolled = own.damage.base if own and own.damage else USUAL_WEAPON
            # The book's figure has the same plus in it already.
            rolled = re.sub(r"[+-]\d+\Z", "", rolled) if blow.plus else rolled
            self.said.conversions.append(f"Its weapon isn't named, and does {rolled}")
        plus = blow.plus + (0 if _MISSILE.search(blow.name) else self.strength)
        return f"{rolled}{plus:+}" if plus else rolled

    def _with_bonus(self, use: Use, blow: Blow, damage: str) -> Use:
        said, to_hit = self.said, blow.to_hit or use.to_hit
        plus_first = blow.span.of(self.cursor.text).startswith("+") and is_held(blow)
        magic = "+" in damage and (self.weapon(use.name) or plus_first)
        # A small plus that is only remarked on is no whole bonus: "1d8 (+2 to hit)".
        remarked = re.search(
            r"(?:\(|with\s)\+[1-4]\sto[- ]hit|\bat\s\+[1-4]", blow.span.of(self.cursor.text)
        )
        if blow.to_hit and blow.to_hit >= self.bonus and not (magic or remarked):
            # A plus that no magic weapon accounts for is the whole bonus, if it is enough for that.
            whole = f"The {to_hit:+} of its {use.name.lower()} is taken for its whole bonus to hit"
            said.conversions += [whole] if said.bonus != to_hit else []
            to_hit -= self.bonus
        if self.strength and use.attack == "melee" and said.bonus is None:
            to_hit += self.strength
        return use.changed(to_hit=to_hit or (said.to_hit if use.attack else 0))

    def _with_terms(self, use: Use, blow: Blow) -> Use:
        remarks = [it.of(self.cursor.text) for it in blow.remarks]
        remarks += ["It attacks only every other round"] if blow.rate == "1/2" else []
        gist = dotted(use.gist, *map(capitalized, remarks))[: limits.LINE]
        use = use.changed(gist=gist, per_day=blow.per_day or use.per_day)
        use = use.changed(attack="") if blow.automatic else use
        if blow.by_points:
            use = use.changed(damage=None, attack="", tags=[*use.tags, BY_HIT_POINTS])
        if terms := blow.save:
            usual = "breath" if terms.halves else "spells"
            save = use.save or Save(against=usual, does="halves" if terms.halves else "negates")
            use = use.changed(save=terms.applied_to(save))
            use = use.changed(attack="") if terms.halves else use
        return use


def _is_struck(blow: Blow) -> bool:
    return bool(blow.name) and not is_held(blow)


def _charge_damage(charge: Blow, usual: list[Use]) -> str:
    """Returns the damage of the blow that it charges with, doubled or added to."""
    hurts = [(bool(_CHARGES_WITH.search(it.name)), it.damage.at(1)) for it in usual if it.damage]
    if not hurts:
        return ""
    _, hurt = max(hurts, key=lambda it: (it[0], it[1].highest))
    return str(dice.add(dice.repeat(hurt, 1 + charge.doubled), dice.constant(charge.plus)))
