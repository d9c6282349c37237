"""Measures the speed goals: `python -m tests.benchmarks [SEED] [PART...]`. It needs a screen."""

import sys
import tempfile
from pathlib import Path
from random import randrange

from tests.benchmarks import commands, growth, party, window


def report(work: str, measured: str) -> None:
    print(f"| {work} | {measured} |", flush=True)


def launch(scratch: Path, seed: int) -> None:
    for library in (2_000, 20_000):
        ours, bare, peak = commands.launching(scratch / f"launch{library}", library, seed)
        report(
            f"Launch, {library:,} characters",
            f"{ours:.2f} s, {ours / bare:.1f}× a bare window's {bare:.2f} s; {peak:.0f} MB",
        )


def command_line(scratch: Path, seed: int) -> None:
    for count in (1, 20, 200):
        ours = commands.exporting(scratch / f"export{count}", count, seed)
        peer = commands.peer_exporting(scratch / f"peer{count}", count) if count < 100 else None
        report(
            f"Export {count}",
            f"{ours:.2f} s"
            + (f", {peer / ours:.1f}× faster than the peer's {peer:.1f} s" if peer else ""),
        )
    for count in (1_000, 10_000):
        taken = commands.importing_and_showing(scratch / f"roster{count}", count, seed)
        report(f"Import and show {count:,}", f"{taken / count * 1000:.1f} ms each")
    for count in (100, 1_000):
        report(f"New, {count:,}", f"{commands.making(scratch / f'new{count}', count, seed):.2f} s")
    for words in ("fireball", ""):
        taken = commands.seconds([*commands.ROLLBOOK, "rules", *words.split(), "--game=oncewas"], 3)
        report(f"Rules, {words or 'every entry'}", f"{taken:.2f} s")


def side_by_side(usual: dict[str, str], large: dict[str, str]) -> None:
    for (work, at_usual), at_large in zip(usual.items(), large.values(), strict=True):
        report(work, f"{at_usual} | {at_large}")


def sheet(scratch: Path, seed: int) -> None:
    usual = window.measure(scratch / "usual", library=2_000, items=200, edits=5_000, seed=seed)
    large = window.measure(scratch / "large", library=20_000, items=2_000, edits=500, seed=seed)
    side_by_side(usual, large)


def fight(scratch: Path, seed: int) -> None:
    usual = party.measure(scratch / "fight", seed)
    side_by_side(usual, party.measure(scratch / "battle", seed, scale=10, repeats=5))


def tenfold(scratch: Path, seed: int) -> None:
    for work, usual, large in growth.measure(scratch, seed):
        report(work, f"{usual:.1f} ms | {large / usual:.1f}×")


PARTS = {part.__name__: part for part in (launch, command_line, sheet, fight, tenfold)}
seed = int(sys.argv[1]) if sys.argv[1:] else randrange(10_000)
with tempfile.TemporaryDirectory() as folder:
    for name in sys.argv[2:] or PARTS:
        print(f"\n{name}, seed {seed}")
        PARTS[name](Path(folder), seed)
