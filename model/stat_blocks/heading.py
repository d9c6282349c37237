"""The grammar of what stands before a block's fields: how many, their name, and any class."""

import re
from dataclasses import replace

from model.basics.plurals import singular
from model.games.family.tables.rules import FamilyRules
from model.stat_blocks.callings import CLASS, find_calling
from model.stat_blocks.cursor import BRACKETED, COUNT, DICE, Cursor, compiled, read_amount, trim
from model.stat_blocks.names import find_monster, in_book, stems
from model.stat_blocks.said import Block, Said

_SEX = r"(?<=, )(?:fe)?male(?: or female| human)(?=\s*(?:[(,:]|\Z))"
_SCORES = r"\b(?:(?-i:[SIWDC][HhOon]?) ?\d\d?\b[\s,]*){4,6}"
_LEVEL = r"\((?:(\d\d?)x)?L(?:vl|evel)?\.? ?(\d\d?)\)"
_OWN_ROOM = r"'s (?:room|chambers?|quarters|cave|lair|den)(?=:)"
_NORMAL_MAN = r"(?<=[a-z][:,] )(?:normal m[ae]n|0[- ]level(?: humans?)?)(?=\W*\Z)"
_NAME_LABEL = r"\W*(?:monster|name|creature):"
_PLACING = (
    r"with(?:in)?|in(?:to|side)?|on|at|from|after|for|behind|under|near|beside|to|every"
    r"|wearing|wielding|carrying|holding|guarding"
)
"""What follows one of these is seldom who the sentence is about."""
_DOING = r"|of|to [a-z]+|[a-z]{3,}ing"
_ARTICLE = r"an?|the|their|his|her|its|this|these|some|several"
_JOINING = (
    rf"{_PLACING}|is|are|has|have|who|that|which|by|here|there|armed|each|will|as|named|called"
    rf"|(?:lurk|stand|wait|act|sit|live|hide|attack|contain|hold)s?"
    rf"|(?<!of )(?:and\s+|(?!the [A-Z]))(?:{_ARTICLE})"
)
_MEASURE = (
    r"HD|hp|hit\s(?:points?|di[c]?e)|[cseg]p|heads|headed|legged|feet|foot|ft|of|(?:round|turn"
    r"|minute|hour|day)s?"
)
# A comma may be part of it, as in "Beetle, Giant Fire".
_NAME = (
    rf"(?P<name>(?=[^\W\d])(?!(?:{_MEASURE})\b)(?:(?!(?-i:{_JOINING})\b)(?!\d+×)"
    rf"(?:&\s)?[^\W_][\w'.&/-]*+\s*){{1,7}}"
    r"(?:,(?: ?(?-i:[A-Z])[a-z-]++){1,3}\b(?! \w)|, giant(?: [a-z]+)?(?=\W*\Z))?)"
)
_NAMES_TO_CHOOSE = r"named\s+[A-Z][\w\s,]{3,80}\sor\s[A-Z][\w\s]{1,30}"
_ADJECTIVE = (
    rf"(\b(?:[Aa]n?|[Tt]he|{COUNT})\s+(?:[a-z]+\s)?(?:[a-z]{{3,}}(?:ed|ing|ous|ful|less|ish|y)"
    r"|huge|large|small|big|tall|old|young|fat|thin|pale|dark)),(?=\s[a-z]+\s\w)"
)
"""The comma of "a pale, eyeless toad" doesn't end its name."""
_KIND_WITHIN = (
    r"(?:(?<=[A-Z] )(?=[^)]+\), [A-Z])|(?<=[a-z] )(?=\([A-Z][a-z]+\) [A-Z][a-z]+\W*\Z)|(?<=^MEN ))"
    r"\(([\w ]+)\)"
)
_ROOM_SIZE = r"\d+' ?[x×] ?\d+'"
_INDEXED = (
    r"\W*(?P<name>(?-i:[A-Z][\w' -]+(?:\*?, [A-Z\d](?:[\w /']|\b-(?=[A-Za-z])){1,20}){1,3}))"
    r"(?=\W*\Z)"
)
"""A title as an index has it: "Lizard, Monitor, Huge" or "Hydra, 5 Heads"."""
_PLURAL_THEN_VERB = re.compile(
    r"[^,]*?[a-z][^\Wsuio]s(?:\s+of(?:\s+[A-Z]\w+)+)?(?=\s+(?!of\b)[a-z])"
)
_SORT = r"normal|giant|huge|large|small|great(?:er)?|lesser|dire|young|elder"
_CASTE = r"queen|king|worker|warrior|soldier|drone|adult|larva|immature|male|female"
_LEADER = r"chief(?:tain)?|leader|captain|lord|shaman|witch doctor"
_NO_NAME = rf"\b(?:room|area|chamber|armou?r class|and (?:{COUNT}))\b"


def add_title(title: str, column: str, said: Said, book: FamilyRules) -> None:
    """Names a table's column `Polar Bear` if it says only `Polar`, or `Shark, 3 HD`."""
    own = set(stems(said.name))
    if own <= set(stems(title)) and re.fullmatch(_SORT, said.name, re.IGNORECASE):
        # The title lists its columns: "Weasel, Normal and Giant".
        title = re.sub(rf"(?i) \b(?:{_SORT}|and)\b", "", title)
    title = re.sub(rf"{BRACKETED}|[#*:]", "", title).strip(" ,")
    shared, known = set(stems(title)), find_monster(said.name, book)
    if column[:1].isdigit():
        said.name, said.count = f"{title.title()}, {column}", ""
    elif in_book(own | shared, book) or shared == {"swarm"} or not known:
        if own <= shared:
            said.name = title
        elif not own & shared:
            indexed = known or "," in title or singular(title) != title
            if re.fullmatch(rf"{CLASS}|{_LEADER}", said.name, re.IGNORECASE):
                said.name = f"{singular(title)} {said.name}"
            else:
                said.name = f"{singular(title)}, {said.name}" if indexed else f"{said.name} {title}"


def with_line_above(block: Block, text: str, said: Said, book: FamilyRules) -> Block:
    """Takes the short line over a heading into it, if a name is broken between the two."""
    above, line = block.title or block.heading, block.heading
    first, rest = above.of(text), line.of(text)
    if stems(first) == stems(rest):
        # A table may repeat the title that stands over it.
        return block
    joined = text[above.end : line.start] == "\n" and re.fullmatch(r"[A-Z][A-Za-z' -]+", first)
    named = re.match(r"[A-Za-z' -]+", rest)
    if joined and named and not set(stems(first)) & set(stems(rest)):
        kinds = {find_monster(it, book) for it in (named[0], f"{first} {named[0]}")}
        if len(kinds) > 1 or re.search(rf"(?:\b(?:{_SORT})|[a-z]{{3}}ed)\Z", first.lower()):
            return replace(block, heading=line._replace(start=above.start), title=None)
        if singular(first) == first and not compiled(_NO_NAME).search(first):
            said.conversions.append(f"The line above, {first}, is taken to be no part of its name")
    return replace(block, title=None)


def read_heading(cursor: Cursor, said: Said, book: FamilyRules) -> int:
    """Reads the count, the name and any class. Returns where they begin: before that is prose."""
    start, words = cursor.at, cursor.text[cursor.at : cursor.end]
    starts: list[int] = []

    def use(found: re.Match[str]) -> None:
        """Blanks out what has been understood, so that the rest can be marked."""
        nonlocal words
        words = words[: found.start()] + ",".ljust(len(found[0])) + words[found.end() :]
        starts.append(found.start())

    if scores := compiled(_SCORES).search(words):
        use(scores)
    title = ""
    if calling := find_calling(words, said, book):
        title = f"{calling.groupdict().get('race') or ''} {calling['class']}".strip()
        use(calling)
    elif level := compiled(_LEVEL).search(words):
        said.count, said.level = level[1] or "", int(level[2])
        use(level)
    elif normal := compiled(_NORMAL_MAN).search(words):
        said.level = 0
        use(normal)
    if sex := compiled(_SEX).search(words):
        use(sex)
    if owner := compiled(_OWN_ROOM).search(words):
        # "ORC LEADER'S ROOM" is about the leader.
        words = words[: owner.start()] + " " * len(owner[0]) + words[owner.end() :]
    if label := compiled(_NAME_LABEL).match(words):
        words = words[label.end() :].rjust(len(words))
        starts.append(0)
    after = rf"[(\[]\s*({COUNT})\s*(?:[)\]]|[,;]\s*\Z)"
    after += rf"|(?<!\w)[x×] ?(?=\d)({COUNT})\b(?!')(?: \({DICE}\))?"
    after += rf"|(?<=[a-z] )({DICE})(?=\s+{_ROOM_SIZE})|(?<=s)[,:] ({COUNT})(?=[\s(:;,]*\Z)"
    if counted := compiled(after).search(words):
        said.count = read_count(counted[counted.lastindex or 0], said)
        use(counted)
        # One that leads, as in "[2d6] rats", doesn't part the name from what is before it.
        words = re.sub(r"\A(\W*?),", r"\1 ", words)
    if sort := re.search(rf" \(((?:(?:{_SORT}|{_CASTE}) ?)+)\)\s*\Z", words, re.IGNORECASE):
        words = f"{words[: sort.start()]}, {sort[1]}".ljust(len(words))
    plain = re.sub(
        f"{BRACKETED}|{_ROOM_SIZE}|{_NAMES_TO_CHOOSE}", lambda it: "," * len(it[0]), words
    )
    plain = re.sub(_ADJECTIVE, r"\1 ", plain)
    # A name stands before a class, and what comes after one describes its gear.
    plain = plain[: calling.start() + 1] if calling else plain
    indexed = re.match(r"\W*[A-Z]{3}|[^,]+(?:, [A-Z][a-z]+){2}\W*\Z", plain) and not said.count
    if not calling and (kind := re.search(_KIND_WITHIN, words)):
        # "DEMON (Vrock), Young" has its kind in the middle.
        plain = f"{plain[: kind.start()]} {kind[1]} {plain[kind.end() :]}"
    titled = not calling and (cursor.text.startswith("\n", cursor.end) or indexed)
    named, sure = titled and compiled(_INDEXED).match(plain), True
    if not named:
        named, sure = _find_name(plain, bool(said.count), bool(title), book)
    if named:
        parts = named.groupdict()
        said.name = " ".join(re.sub(r"\*?,", ", ", parts["name"] or "").split()).strip(" .-")
        said.name = said.name.replace(" ,", ",")
        said.count = said.count or read_count(parts.get("count") or "", said)
        use(named)
        if what := _what_it_is(said.name, words[named.end() :], book):
            said.name, words = f"{said.name}, {what}", words[: named.end()].ljust(len(words))
    if calling and said.name and not find_monster(said.name, book):
        said.figures["gist"] = " ".join(calling[0].split())
    said.name = title if re.fullmatch(f"(?i){_ARTICLE}|", said.name) else said.name
    if not (sure or calling) or compiled(_NO_NAME).search(said.name):
        said.conversions.append("Its name and number are a guess from the words before its figures")
    first = min(starts, default=len(words))
    if bracket := re.search(rf"(?:{BRACKETED})\s*\Z", words[:first]):
        first = bracket.start()
    for rest in re.compile(rf"(?:{BRACKETED}|[^,])+").finditer(words, first):
        if left := trim(words, rest.span()):
            cursor.mark(start + left.start, start + left.end)
    return start + first


def _what_it_is(name: str, rest: str, book: FamilyRules) -> str:
    """Returns the book's monster in `Skarn, black dragon` or `Urg (hobgoblin king)`, or ""."""
    kind = re.fullmatch(r"[\s,]*\(?([a-z][a-z ]{2,30}?)\)?[\s:(,]*", rest)
    proper = name[:1].isupper() and not find_monster(name, book)
    return kind[1].title() if kind and proper and find_monster(kind[1], book) else ""


def _find_name(
    words: str, counted: bool, titled: bool, book: FamilyRules
) -> tuple[re.Match[str] | None, bool]:
    """Returns the phrase that most likely names the foe, and whether there is little doubt."""
    number = rf"(?<![\w#.,/+-])(?<!room\s)(?<!area\s)(?P<count>{COUNT})(?:\s*[x×])?\s+"
    number += r"(?:of\s(?:(?:them|the(?:se)?\s[a-z]+)\sare|the)\s)?"
    opening = rf"(?:\A|(?<=:))(?:[^\w,]|\d+[.)])*+(?:(?:and|plus)\s+)?(?:(?:{_ARTICLE})\s+)?"
    patterns = [
        *([] if counted else [number + (f"(?:{_NAME}|(?=,))" if titled else _NAME)]),
        rf"{opening}(?!(?:{COUNT}|{_PLACING}|there|here|if|when|because|since|although|while"
        rf"|during|an?|they|s?he|it)\s){_NAME}",
        rf"\b(?:{_ARTICLE})\s+(?:\d+' ?(?:long|tall)\s)?(?!(?:{COUNT})\s){_NAME}",
    ]
    phrases: dict[int, re.Match[str]] = {}
    for pattern in patterns:
        for found in re.finditer(pattern, words, re.IGNORECASE):
            phrases.setdefault(found.end(), _without_verb(found, book))

    def weigh(it: re.Match[str]) -> tuple[int, int]:
        before, counts = words[: it.start()], bool(it.groupdict().get("count"))
        placing = rf"\b(?:{_PLACING}{'' if counts else _DOING})\s+(?:the\s+)?\Z"
        # All that is listed after "with" belongs to whoever has it.
        owned = bool(re.search(r"\bwith\b[^.;:]*\sand\s+\Z", before))
        known = bool(find_monster(it["name"] or "", book))
        # It counts for a phrase to be numbered, known, last, brought in anew, or in capitals.
        signs = (
            counts + 3 * (not (owned or compiled(placing).search(before))) + 2 * known,
            2 * (not (re.search(r"[^\W_]", words[it.end() :]) or words.rstrip().endswith("."))),
            2 * bool(re.search(r"\b(?:by|and)\s+\Z", before) and not owned),
            2 * bool(re.search("[a-z]", before) and (it["name"] or "")[:1].isupper()),
            # In "Mip: a coward, AC 10", what follows the colon only describes him.
            4 * bool(re.fullmatch(r"[\s,]*:\s+[a-z][^:(]*[,.]\s*", words[it.end() :])),
            8 * bool(re.match(r"\s*-\s+The\s", words[it.end() :])),
            -3 * bool(re.match(r"(?:the|this)\s", it[0])),
            # A remark in the block's own brackets.
            -3 * bool(re.search(r"\w\s+\([^)]*\Z", before) and not counts),
            -5 * before.rstrip().endswith(" as"),
        )
        return sum(signs), it.end()

    bare = [*re.finditer(rf"\b{_NAME}", words, re.IGNORECASE)][-1:]
    if not (ranked := sorted(phrases.values(), key=weigh, reverse=True) or bare):
        return None, True
    best, rival, *_ = *(weigh(it)[0] for it in ranked), 0
    whole = not compiled(r"[a-z]+").match(words, ranked[0].end())
    apart = words.rstrip().endswith(".") and re.search("[a-z]", words[: ranked[0].start()])
    lead = 6 if apart else 3 if whole else 4
    # After a verb that isn't known, as in "a smell fills 3 cells", it may be no creature.
    verb = re.search(r"\b([a-z]+)\s+\Z", words[: ranked[0].start()])
    name = ranked[0]["name"] or ""
    if verb and name.islower() and not find_monster(name, book):
        phrases = phrases if re.fullmatch(rf"{_JOINING}|and|or|plus", verb[1]) else {}
    return ranked[0], bool(phrases) and (best > 7 or best - rival >= lead)


def _without_verb(found: re.Match[str], book: FamilyRules) -> re.Match[str]:
    """Ends a name before the verb of `6 grues nest in the rafters` or `a grue haunts this`."""

    def ending_at(end: int) -> re.Match[str]:
        return found.re.match(found.string, found.start(), end) or found

    *name, verb = (found["name"] or "").split() or [""]
    for word in re.finditer(r"\s(?=[a-z]+s\s+[a-z])", found["name"] or ""):
        kind = found["name"][: word.start()]
        if in_book(stems(kind), book) and not find_monster(
            found["name"].rsplit(maxsplit=1)[0], book
        ):
            return ending_at(found.start("name") + word.start())
    several = _PLURAL_THEN_VERB.match(found["name"] or "")
    plural = found.groupdict().get("count") not in (None, "1", "one")
    sure = several and (plural or " of " in several[0]) and singular(verb) == verb
    if several and sure and not find_monster(verb, book):
        return ending_at(found.start("name") + several.end())
    goes_on = compiled(r"(?-i:[a-z])\w*").match(found.string, found.end())
    doing = verb.endswith("ing") and find_monster(" ".join(name), book)
    if not (name and verb.islower() and (goes_on or doing)) or find_monster(found["name"], book):
        return found
    one = re.match(r"\W*an?\s", found[0], re.IGNORECASE) or find_monster(" ".join(name), book)
    if singular(name[-1]) != name[-1] or doing or (one and singular(verb) != verb):
        return ending_at(found.string.rindex(verb, 0, found.end()))
    return found


def read_count(words: str, said: Said) -> str:
    count = read_amount(words)
    if "d" in count and "d" not in words.lower():
        said.conversions.append(f"{words} of them is rolled as {count}")
    return count
