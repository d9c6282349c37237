"""Turns a plural name into its singular."""

import re

_IRREGULAR = {"men": "man", "mice": "mouse", "children": "child", "teeth": "tooth", "feet": "foot"}
_IRREGULAR |= {"wives": "wife", "knives": "knife", "staves": "staff", "oxen": "ox"}
_IRREGULAR |= dict.fromkeys(("men-at-arms", "man-at-arms"), "man-at-arms")
_ENDINGS = (
    (r"(?<=[a-z]{3})(?<!hu)(?<!sha)men$", "man"),
    (r"(?<=ol|el|al|ar|oo|ie)ves$", "f"),
    (r"(?<=[a-z]{2})(?<!zomb)(?<!pix)(?<!nix)(?<!brown)(?<!faer)ies$|(?<=fl)ies$", "y"),
    (
        r"(?<=ss|ch|sh)es$|(?<=[ioy]x)es$|(?<=[^su])(?<![sc]i)(?<!^ga)(?<!cyclop)(?<!ceratop)(?<!blepa)(?<!rhinocero)s$",
        "",
    ),
)


def singular(name: str) -> str:
    """Returns the name with its last word made singular: `Lizard Man` for `Lizard Men`."""
    head, space, last = name.rpartition(" ")
    if one := _IRREGULAR.get(last.lower()):
        return head + space + last[0] + one[1:]
    for ending, replacement in _ENDINGS:
        one, changes = re.subn(ending, replacement, last, flags=re.IGNORECASE)
        if changes:
            return head + space + (one.upper() if last.isupper() else one)
    return name
