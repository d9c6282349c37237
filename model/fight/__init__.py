"""Running a fight: foes, the order of turns, and what each side does to the other."""
