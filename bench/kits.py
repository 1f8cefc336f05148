"""Positions a second through each kit, beside a plain search in its language. The argument is the levelwright program.

The game is the 8-puzzle on a board that cannot be won, so both searches expand the same positions: all of them.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

KITS = Path(__file__).resolve().parent.parent / "kits"
BOARD = "21345678."
POSITIONS = 181_440
ROUNDS = 5


def timed(command: list[str]) -> tuple[str, float, float]:
    """What a command prints, its seconds, and the processor's seconds for it and its children."""
    before = os.times()
    done = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False)
    after = os.times()
    processor = after.children_user + after.children_system - before.children_user - before.children_system
    return done.stdout, after.elapsed - before.elapsed, processor


def rates(rounds: list[tuple[str, float, float]]) -> str:
    clock, processor = statistics.median(it[1] for it in rounds), statistics.median(it[2] for it in rounds)
    return f"{POSITIONS / clock:,.0f} | {POSITIONS / processor:,.0f}"


def main(scratch: Path) -> None:
    os.environ["PYTHONPATH"] = str(KITS / "python")
    for build in (
        ["dotnet", "build", "-c", "Release", "--disable-build-servers", "-o", str(scratch), "csharp/bench"],
        ["dart", "compile", "kernel", "-o", str(scratch / "eight.dill"), "dart/bench/eight.dart"],
    ):
        subprocess.run(build, cwd=KITS, stdout=subprocess.DEVNULL, check=True)
    games = {
        "JavaScript": ["node", str(KITS / "javascript/bench/eight.mjs")],
        "Python": [sys.executable, str(KITS / "python/bench/eight.py")],
        "C#": ["dotnet", str(scratch / "Bench.dll")],
        "Dart": ["dart", str(scratch / "eight.dill")],
    }
    (scratch / "board.jsonl").write_text(json.dumps({"board": BOARD}))
    audit = [sys.argv[1], "audit", str(scratch / "board.jsonl"), "--no-learn", "--jobs", "1", "--json", "--"]
    print("| Kit | Through it, a second | A processor second | Plain search, a second | A processor second |")
    print("|---|---|---|---|---|")
    for language, game in games.items():
        ours, plain = [timed(audit + game) for _ in range(ROUNDS)], [timed([*game, BOARD]) for _ in range(ROUNDS)]
        counts = [json.loads(ours[0][0])["levels"][0]["nodes"], int(plain[0][0])]
        if counts != [POSITIONS, POSITIONS]:
            sys.exit(f"the searches in {language} expanded {counts} positions")
        print(f"| {language} | {rates(ours)} | {rates(plain)} |", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name))
