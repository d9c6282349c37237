"""Measures every speed goal in one run: `python -m tests.benchmarks [SEED]`. It needs a screen."""

import sys
import tempfile
from pathlib import Path
from random import randrange

from tests.benchmarks import commands, window


def report(work: str, measured: str) -> None:
    print(f"| {work} | {measured} |", flush=True)


def main(scratch: Path, seed: int) -> None:
    print(f"Seed {seed}\n\n| Work | Measured |\n|---|---|")
    for library in (2_000, 20_000):
        ours, bare, peak = commands.launching(scratch / f"launch{library}", library, seed)
        report(
            f"Launch, {library:,} characters",
            f"{ours:.2f} s, {ours / bare:.1f}× a bare window's {bare:.2f} s; {peak:.0f} MB",
        )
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
    usual = window.measure(scratch / "usual", library=2_000, items=200, edits=5_000, seed=seed)
    large = window.measure(scratch / "large", library=20_000, items=2_000, edits=500, seed=seed)
    print("\n| In the window, ms | Goal's size | Ten times that |\n|---|---|---|")
    for (work, at_usual), at_large in zip(usual.items(), large.values(), strict=True):
        report(work.capitalize(), f"{at_usual:.0f} | {at_large:.0f}")


with tempfile.TemporaryDirectory() as folder:
    main(Path(folder), int(sys.argv[1]) if sys.argv[1:] else randrange(10_000))
