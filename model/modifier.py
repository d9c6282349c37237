"""The one record by which items, feats, conditions, house rules and players change a number."""

from model.record import Line, Name, Number, Record


class Modifier(Record):
    target: Name
    """A value's key, or a family such as `save.*`."""
    bonus: Number = 0
    """Helps, whichever way the number runs."""
    add: Number = 0
    """Moves the number as shown."""
    why: Line = ""
    when: Name = ""
    """If set, the modifier is offered with the roll instead of being counted."""

    def amount(self, lower_is_better: bool) -> int:
        return self.add + (-self.bonus if lower_is_better else self.bonus)
