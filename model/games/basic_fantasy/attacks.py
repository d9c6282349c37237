"""What Basic Fantasy adds to an attack: anyone can punch or kick."""

from model.games.family.fighting import Blow, Fighting


class Brawling(Fighting):
    def blows(self, armed: bool) -> list[Blow]:
        return (
            [] if armed else [Blow("Punch", "1d3", "subdual"), Blow("Kick", "1d4", "subdual", -2)]
        )
