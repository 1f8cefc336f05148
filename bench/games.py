"""Other people's games at the size that they ship, through the corpus's adapters.

The arguments are the levelwright program, the corpus folder, a benchmark's name, and optionally the rows to run.
"""

import json
import os
import random
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Json = Any
PROGRAM, CORPUS = sys.argv[1], Path(sys.argv[2]).resolve()
HERE = Path(__file__).resolve().parent
ROUNDS = 5


@dataclass
class Run:
    """One command's output, its seconds on the clock and of all its processes' CPU, and the positions expanded."""

    output: str
    seconds: float
    cpu: float
    expanded: int

    @property
    def levels(self) -> list[Json]:
        return list(json.loads(self.output)["levels"])

    @property
    def solved(self) -> list[Json]:
        return [level for level in self.levels if level["verdict"] == "solved"]


def cpu_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run(folder: Path, *arguments: str | Path) -> Run:
    with tempfile.TemporaryDirectory() as counts:
        start, cpu = time.perf_counter(), cpu_of_children()
        done = subprocess.run(
            [PROGRAM, *arguments],
            cwd=folder,
            env={**os.environ, "COUNT_DIR": counts},
            capture_output=True,
            text=True,
            check=False,
        )
        seconds = time.perf_counter() - start
        if done.returncode != 0:
            sys.exit(f"{arguments} failed:\n{done.stdout[-2000:]}{done.stderr}")
        expanded = sum(int(count.read_text() or 0) for count in Path(counts).iterdir())
    return Run(done.stdout, seconds, cpu_of_children() - cpu, expanded)


def node(game: str) -> list[str]:
    name, *flags = game.split()
    return ["node", str(CORPUS / "games" / f"{name}.mjs"), *flags]


def audit(file: Path, game: str, flags: str, *more: str | Path) -> Run:
    return run(CORPUS, "audit", file, "--json", *flags.split(), *more, "--", *node(game))


def ask(game: str, method: str, questions: list[Json]) -> list[Json]:
    """What the adapter itself answers."""
    calls = [json.dumps({"id": 1, "method": method, "params": params}) for params in questions]
    done = subprocess.run(node(game), input="\n".join(calls), capture_output=True, text=True, check=True)
    return [json.loads(line)["result"] for line in done.stdout.splitlines()]


def read(file: Path) -> list[Json]:
    return [json.loads(line) for line in file.read_text().splitlines()]


def write(file: Path, boards: list[Json]) -> Path:
    file.write_text("".join(json.dumps({"board": board}) + "\n" for board in boards))
    return file


def deals(colours: list[int]) -> list[Json]:
    draw = random.Random(sum(colours)).random
    questions = [{"seed": int(draw() * 2**32), "tuning": {"colours": count}} for count in colours]
    return [board for board in ask("water", "create", questions) if board]


def project(folder: Path, game: str, star_rule: str, levels: int, plan: str) -> Path:
    contract = {
        "id": "game",
        "packCount": 1,
        "levelsPerPack": levels,
        "starRule": star_rule,
        "daily": "[daily]" in plan,
    }
    (folder / "contracts").mkdir(parents=True)
    (folder / "contracts/levels.json").write_text(json.dumps({"games": [contract]}))
    (folder / "packs/game/names").mkdir(parents=True)
    (folder / "packs/game/names/en.json").write_text('{"game.pack-name.1": "All"}')
    pack = f'[[pack]]\nid = "all"\nlevels = {levels}\ndifficulty = {{ from = 0, to = 99 }}\n'
    (folder / "packs/game/plan.toml").write_text(f"command = {json.dumps(node(game))}\n{plan}\n{pack}")
    return folder


def row(work: str, result: str, done: Run) -> None:
    print(f"| {work} | {result} | {done.expanded:,} | {done.seconds:.1f} s |", flush=True)


def water(scratch: Path) -> None:
    rows = "".join(f"[[tuning]]\nfrom = {10 * step}\ncolours = {3 + step}\n" for step in range(10))
    daily = "[daily]\ndifficulty = 60\nfrom = 2100-01-01\nuntil = 2100-12-31\n"
    folder = project(scratch / "water", "water --hints", "par", 300, f'[search]\nrequire = "proved"\n{rows}{daily}')
    done = run(folder, "generate")
    proofs = json.loads((folder / "packs/game/proofs.json").read_text())["proofs"].values()
    row("Water sort, `generate`", f"{sum(proof['par'] == 'proved' for proof in proofs)} pars proved", done)
    run(folder, "accept")
    clone = shutil.copytree(folder, scratch / "clone", ignore=shutil.ignore_patterns(".levelwright"))
    row("Water sort, `check` of a clone", "passes", run(clone, "check"))


def flood(_: Path) -> None:
    file = CORPUS / "flood-14.jsonl"
    done, shortest = (
        audit(file, "flood", "--max-nodes 20000 --prove-nodes 20000"),
        [it["shortest"] for it in read(file)],
    )
    over = sum(level["par"] for level in done.solved) / sum(shortest) - 1
    false_bounds = sum(level["lowerBound"] > least for level, least in zip(done.levels, shortest))
    row("Flood-It", f"{len(done.solved)} solved, {over:.2%} over the shortest, {false_bounds} bounds too high", done)


def rush(_: Path) -> None:
    done = audit(CORPUS / "rush.jsonl", "rush", "")
    row("Rush Hour", f"{sum(level['certainty'] == 'proved' for level in done.levels)} pars proved", done)


def greedy_score(board: Json) -> int:
    [position] = ask("gems", "start", [{"board": board}])
    while position["outcome"] == "playing" and (
        children := ask("gems", "expand", [{"states": [position["state"]]}])[0][0]
    ):
        position = max(children, key=lambda child: child["score"])
    return int(position["score"])


def gems(scratch: Path) -> None:
    folder = project(scratch / "gems", "gems", "score", 10, "max_nodes = 5000\n[search]")
    done = run(folder, "generate")
    levels = json.loads((folder / "packs/game/pack-1.json").read_text())["levels"]
    best = statistics.mean(level["stars"]["thresholds"][2] for level in levels)
    greedy = statistics.mean(greedy_score(level["board"]) for level in levels)
    row("Match-3, `generate`", f"a mean of {best:,.0f}, {best / greedy:.2f} times a greedy player's", done)


def pipe(scratch: Path) -> None:
    """The adapters' own rules are searched inside Node.js by putting another module in the place of `serve.mjs`."""
    shutil.copy(HERE / "plain-search.mjs", scratch / "serve.mjs")
    shutil.copy(CORPUS / "games/serve.mjs", scratch / "real-serve.mjs")
    nodes = 100_000
    games = {
        "sokoban": [level["board"] for level in read(CORPUS / "boxoban-hard.jsonl")[:10]],
        "water": deals([9, 9]),
        "rush": [level["board"] for level in read(CORPUS / "rush.jsonl")[-60:]],
    }
    for game, boards in games.items():
        file, rules = write(scratch / "boards.jsonl", boards), shutil.copy(CORPUS / f"games/{game}.mjs", scratch)
        plain, ours = [], []
        for _ in range(ROUNDS):
            start = time.perf_counter()
            expanded = int(subprocess.check_output(["node", rules, file, str(nodes)]))
            plain.append(expanded / (time.perf_counter() - start))
            done = audit(file, game, f"--jobs 1 --no-learn --max-nodes {nodes} --prove-nodes 0")
            ours.append(sum(level["nodes"] for level in done.levels) / done.seconds)
        inside, piped = statistics.median(plain), statistics.median(ours)
        row(f"Pipe, {game}", f"{piped:,.0f} a second, {piped / inside:.2f} of {inside:,.0f} inside Node.js", done)


def memory(scratch: Path) -> None:
    """The rise in peak memory for each position more that is held, less the text of its state."""
    room = ["#" * 10, "#@       #", *["# $ $ $  #", "#  . . . #"] * 3, "#        #", "#" * 10]
    tubes = {"tubes": deals([16])[0]["tubes"] + ["", ""]}
    for game, board in [("sokoban", {"rows": room}), ("water", tubes)]:
        file, counts = write(scratch / "board.jsonl", [board]), (100_000, 600_000)
        peaks: list[int] = []
        for count in counts:
            flags = f"--max-nodes 9999999 --max-states {count} --no-learn --jobs 1 --".split()
            child = subprocess.Popen([PROGRAM, "audit", file, *flags, *node(game)], stdout=subprocess.PIPE, text=True)
            status, peak = Path(f"/proc/{child.pid}/status"), 0
            while child.poll() is None:
                peak = max([peak] + [int(it.split()[1]) for it in status.read_text().splitlines() if "VmHWM" in it])
                time.sleep(0.005)
            if peaks and peak * 1024 < 2 * peaks[0]:
                sys.exit(f"the {game} board did not fill {count} states, so its memory says nothing")
            peaks.append(peak * 1024)
        state = len(json.dumps(ask(game, "start", [{"board": board}])[0]["state"]))
        each = (peaks[1] - peaks[0]) / (counts[1] - counts[0])
        print(f"| Memory, {game} | {each - state:.0f} bytes a position, beyond a state of {state} | | |", flush=True)


def microban(_: Path, nodes: int = 400_000) -> None:
    for name, flag in [("with the guide", ""), ("without", "--no-learn")]:
        if nodes > 400_000 and flag:
            continue
        done = audit(CORPUS / "microban.xsb", "sokoban", f"--max-nodes {nodes} --prove-nodes 0 {flag}")
        cost = done.cpu / done.expanded * 1e6
        row(f"Microban, {nodes:,} nodes, {name}", f"{len(done.solved)} solved, {cost:.1f} µs of CPU a position", done)


def boxoban(_: Path) -> None:
    for name in ("test", "hard"):
        flags = "--max-nodes 100000 --prove-nodes 0 --learn-from"
        done = audit(CORPUS / f"boxoban-{name}.jsonl", "sokoban", flags, CORPUS / "boxoban-train.jsonl")
        generated, cost = statistics.mean(level["generated"] for level in done.levels), done.cpu / done.expanded * 1e6
        solved = f"{len(done.solved)} of {len(done.levels)} solved"
        row(f"Boxoban {name}", f"{solved}, a mean of {generated:,.0f} generated, {cost:.1f} µs of CPU a position", done)


def unhinted_water(scratch: Path) -> None:
    practice = write(scratch / "practice.jsonl", deals([3 + number // 40 for number in range(240)]))
    file = write(scratch / "twelve.jsonl", deals([12] * 30))
    proved = {level["level"]: level["par"] for level in audit(file, "water --hints", "--no-learn").solved}
    done = audit(file, "water", "--max-nodes 30000 --prove-nodes 30000 --learn-from", practice)
    over = sum(level["par"] / proved[level["level"]] - 1 for level in done.solved) / len(done.solved)
    row("Water sort, 12 colours, no hints", f"{len(done.solved)} of {len(proved)} solved, {over:.1%} over par", done)


def grown_rush(scratch: Path) -> None:
    folder, file = project(scratch / "rush", "rush", "par", 8, "[search]"), scratch / "grown.jsonl"
    done = run(folder, "grow", "game", "--count", "8", "--min-par", "22", "--out", file)
    levels = audit(file, "rush", "--strict --no-learn").solved
    distinct = len(set(ask("rush", "canonical", [{"board": level["board"]} for level in read(file)])))
    pars = sorted(level["par"] for level in levels if level["certainty"] == "proved")
    result = f"{distinct} distinct, {len(pars)} proved at {pars[0]} to {pars[-1]}, {done.cpu:.0f} s of CPU"
    row("Rush Hour, `grow`", result, done)


BENCHMARKS: dict[str, list[Callable[[Path], None]]] = {
    "search": [water, flood, rush, gems, pipe, memory],
    "guide": [microban, boxoban, unhinted_water],
    "guide-long": [lambda scratch: microban(scratch, 4_000_000)],
    "grow": [grown_rush],
}

if __name__ == "__main__":
    print("| Work | Result | Positions expanded | Time |\n|---|---|---|---|")
    for benchmark in BENCHMARKS[sys.argv[3]]:
        if not sys.argv[4:] or benchmark.__name__ in sys.argv[4:]:
            with tempfile.TemporaryDirectory() as name:
                benchmark(Path(name))
