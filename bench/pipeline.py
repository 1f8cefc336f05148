"""Times whole commands. The argument is the levelwright program."""

import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parent.parent
ROUNDS = 5


def run(folder: Path, *arguments: str) -> tuple[float, float]:
    """The seconds and peak megabytes of one command."""
    start = time.perf_counter()
    child = subprocess.Popen([sys.argv[1], *arguments], cwd=folder, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    if status != 0:
        sys.exit(f"{' '.join(arguments)} failed")
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def row(label: str, folder: Path, *arguments: str) -> float:
    """Prints and returns the median time. Each round starts with no cache, and `generate` with no packs."""
    rounds = []
    for _ in range(ROUNDS):
        shutil.rmtree(folder / ".levelwright/cache", ignore_errors=True)
        for generated in folder.glob("packs/*/*.json") if arguments[0] == "generate" else ():
            generated.unlink()
        rounds.append(run(folder, *arguments))
    seconds = statistics.median(seconds for seconds, _ in rounds)
    print(f"| {label} | {seconds:.3f} s | {max(peak for _, peak in rounds):.0f} MB |", flush=True)
    return seconds


def pig_project(folder: Path, levels: int, until: str) -> Path:
    game = {"id": "pig", "packCount": 1, "levelsPerPack": levels, "starRule": "score", "daily": True}
    (folder / "contracts").mkdir(parents=True)
    (folder / "contracts/levels.json").write_text(json.dumps({"games": [game]}))
    (folder / "packs/pig/names").mkdir(parents=True)
    (folder / "packs/pig/names/en.json").write_text('{"pig.pack-name.1": "All"}')
    pack = f'[[pack]]\nid = "all"\nlevels = {levels}\ndifficulty = {{ from = 0, to = 99 }}\n'
    daily = f"[daily]\ndifficulty = 45\nfrom = 2100-01-01\nuntil = {until}\n"
    (folder / "packs/pig/plan.toml").write_text(f'engine = "pig"\ngenerator = 1\n{pack}{daily}')
    return folder


def watch_round(folder: Path, game: str) -> None:
    """From saving a plan with one more slot rerolled, to the end of the round that follows."""
    command = [sys.argv[1], "watch", "--game", game]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as child:
        ends = (line for line in child.stderr or () if line.startswith("Watching"))
        next(ends)
        rounds = []
        for level in range(1, ROUNDS + 1):
            start = time.perf_counter()
            with (folder / "packs" / game / "plan.toml").open("a") as plan:
                plan.write(f"\n[[curate]]\nlevel = {7 * level}\nreroll = 1\n")
            next(ends)
            rounds.append(time.perf_counter() - start)
        child.terminate()
    print(f"| `watch`, one slot of {game} edited | {statistics.median(rounds):.3f} s | |", flush=True)


def pipeline(scratch: Path) -> None:
    ours = scratch / "ours"
    for folder in ("contracts", "packs", "goldens"):
        shutil.copytree(REPOSITORY / folder, ours / folder)
    print("| Command | Median | Peak memory |\n|---|---|---|")
    row("`generate`, every game", ours, "generate")
    row("`check`, every game", ours, "check")
    row("`verify`, every game", ours, "verify")
    small = ("--game", "lights-out,pig")
    one, two = (row(f"`generate`, Lights Out and Pig, `--jobs {n}`", ours, "generate", *small, "-j", n) for n in "12")
    row("`verify`, Lights Out and Pig", ours, "verify", *small)
    for game in sorted((ours / "packs").iterdir()):
        watch_round(ours, game.name)
    base = row("`generate`, 1,000 Pig levels and one year", pig_project(scratch / "1", 1000, "2100-12-31"), "generate")
    large = pig_project(scratch / "10", 10_000, "2109-12-31")
    tenfold = row("`generate`, 10,000 Pig levels and ten years", large, "generate")
    row("`report` of those", large, "report")
    largest = pig_project(scratch / "100", 100_000, "2100-12-31")
    for command in ("generate", "accept", "check", "report"):
        seconds, peak = run(largest, command)
        print(
            f"| `{command}`, 100,000 Pig levels and one year; one run | {seconds:.3f} s | {peak:.0f} MB |", flush=True
        )
    print(
        f"\nTwo jobs are {one / two:.2f} times as fast as one. Ten times the size takes {tenfold / base:.1f} times as long."
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        pipeline(Path(name))
