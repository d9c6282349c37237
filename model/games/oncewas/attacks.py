"""What OnceWas adds to an attack: training, two weapons, criticals and Arcane Bolt."""

from model import limits
from model.character import Character
from model.errors import RollbookError
from model.games.common.health import why_down
from model.games.common.possessions import Possession
from model.games.common.rolls import bonuses_of, roll_plus
from model.games.common.using import Usage, carry_out
from model.games.family.attacks import add_attacks
from model.games.family.fighting import Blow, Fighting, Natural, Terms
from model.games.family.hero import figures_of
from model.games.oncewas.hero import Hero
from model.games.oncewas.training import Training
from model.rules.rulebook import row_at
from model.scaled import Scaled
from model.sheet.action import Act, Action
from model.sheet.blocks import Cell, Row, chip, quiet
from model.sheet.sheet import Sheet
from model.sheet.stat import Situation, Stat, Term, passing
from model.use import Save, Use

_BOW_NOTE = "As the table prints it: +2 at levels 1 and 2, then +3."


class TrainedFighting(Fighting):
    hero: Hero

    def __init__(self, hero: Hero, bonus: Stat, bow: Stat | None, training: Training) -> None:
        super().__init__(hero, bonus)
        self._bow, self._training = bow, training
        self._critical = hero.stat("critical", "Bonus after a natural 20", style="{:+}")

    def terms(self, weapon: Possession | None, melee: bool) -> Terms:
        hero = self.hero
        terms = self._skill(weapon) if weapon else Terms([self.bonus.term()])
        terms.damage_situations += filter(None, [self._training.enemy])
        if melee and not (weapon and weapon.item.magic):
            blessing = passing(hero.figures.total("holy_weapon"), "Holy Weapon")
            terms.hit.append(blessing)
            terms.damage.append(blessing)
        if melee and weapon and weapon.item.worn and hero.two_weapons:
            hand = "main" if weapon is hero.wielded[0] else "off"
            penalty = hero.book.combat.main_hand if hand == "main" else hero.book.combat.off_hand
            penalty += hero.figures.total(f"two_weapons.{hand}")
            terms.hit_situations.append(Situation(f"Two weapons, {hand} hand", penalty))
        return terms

    def _skill(self, weapon: Possession) -> Terms:
        gear, training = figures_of(weapon), self._training
        family = self.hero.family(gear)
        terms = Terms([(self._bow if gear.bow and self._bow else self.bonus).term()])
        if gear.kind == "weapon" and not training.proficient_with(family):
            terms = Terms([Term(0, "Not proficient: no attack bonus")])
        if family and family == training.specialty:
            terms.hit.append(training.special_hit)
            terms.damage.append(training.special_damage)
        return terms

    def blows(self, armed: bool) -> list[Blow]:
        blows = super().blows(armed)
        if self.hero.giver_of("brawling"):
            blows = [
                Blow("Punch", "1d4+1", "subdual", 1, True),
                Blow("Kick", "1d6", "melee", -1, True),
            ]
        if self.hero.giver_of("shield-bash") and self.hero.shield:
            blows.append(Blow("Shield Bash", "1d4", "no shield AC", 1))
        return blows

    def natural(self, act: Act, face: int) -> Natural | None:
        book = self.hero.book
        if face == 1:
            second = act.roll(20, "Critical miss table")
            detail = f"then d20 {second}: {row_at(book.critical_misses, second)[0]}"
            return Natural("critical miss", detail, "bad")
        if face != 20:
            return None
        roll = roll_plus(act, 20, "Critical hit table", bonuses_of(act, self._critical, False))
        critical = row_at(book.critical_hits, roll.total)[0]
        detail = f"then {roll.detail}: {critical.text}"
        if critical.mishap:
            mishap = act.roll(max(book.critical_mishaps), "What befalls the foe")
            detail += f", and {row_at(book.critical_mishaps, mishap)[0]}"
        return Natural("critical hit", detail, "good", critical.maximum, critical.roll)


def add_trained_attacks(hero: Hero, sheet: Sheet, bonus: Stat, training: Training) -> None:
    bow, rates = None, {}
    for row, source, cite in (part.row(part.entry.levels, "levels") for part in hero.parts):
        if row.bow is not None:
            terms = bonus.term(), Term(row.bow - row.attack, f"Bows: {source}", cite)
            label = "Attack bonus with a bow"
            bow = hero.stat("attack_bonus.bow", label, *terms, style="{:+}", note=_BOW_NOTE)
            rates["arrows"] = hero.figures.result(
                "arrows_per_round", "Arrows a round", row.arrows, Term(0, source, cite)
            )
    bolts = [_bolt_row(hero)] if hero.having("arcane_bolt") else []
    fighting = TrainedFighting(hero, bonus, bow, training)
    add_attacks(fighting, sheet, rates, bolts, [bow] if bow else [])


def _bolt_row(hero: Hero) -> Row:
    combat, name = hero.book.combat, "Arcane Bolt"
    base = Term(combat.bolt_range, "Base", "combat.bolt_range")
    reach = hero.stat("arcane_bolt.range", f"{name} range", base, style="{} ft")
    base = Term(combat.bolt_die, "Base", "combat.bolt_die")
    die = hero.stat(
        "arcane_bolt.die", f"{name} die", base, style="1d{}", lowest=1, highest=limits.SIDES
    )
    halves = bool(hero.giver_of("greater-bolt"))
    use = Use(target="foe", tags=("magic",), save=Save(does="halves" if halves else "negates"))

    def edit(act: Act) -> Character:
        if not 1 <= die.value <= limits.SIDES:
            raise RollbookError(f"A die has 1 to {limits.SIDES:,} sides. Change the override.")
        return carry_out(act, Usage(use.changed(damage=Scaled(base=f"1d{die.value}")), name), name)

    words = ["bolt", "arcane bolt", "cast arcane bolt"]
    action = Action("bolt", f"Cast {name}", edit, (), why_down(hero, name), words=words, aims=use)
    detail = Cell(f"{reach.shown}, save {'halves' if halves else 'avoids'}", "quiet", reach)
    return Row("bolt", (Cell(name), detail, quiet(""), chip(die, action)))
