"""How well `tune` predicts other people's times on Rush Hour from a few testers' attempts.

The arguments are the levelwright program and the corpus folder.
"""

import csv
import json
import math
import random
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

PROGRAM, CORPUS = sys.argv[1], Path(sys.argv[2]).resolve()
DRAWS = 50
Row = dict[str, str]


def levelwright(project: Path, *arguments: str) -> str:
    return subprocess.run([PROGRAM, *arguments], cwd=project, stdout=subprocess.PIPE, text=True, check=True).stdout


def make_project(project: Path) -> list[float]:
    """Generates one pack of the boards that were played, and returns their pars."""
    boards = (CORPUS / "rush-played.jsonl").read_text()
    game = {"id": "rush", "packCount": 1, "levelsPerPack": len(boards.splitlines()), "starRule": "par"}
    command = json.dumps(["node", str(CORPUS / "games" / "rush.mjs")])
    pack = '[[pack]]\nid = "played"\nlevels_file = "played.jsonl"\n'
    files = {
        "contracts/levels.json": json.dumps({"games": [game]}),
        "packs/rush/names/en.json": '{"rush.pack-name.1": "Played"}',
        "packs/rush/played.jsonl": boards,
        "packs/rush/plan.toml": f"command = {command}\n[search]\nlearn = false\n{pack}",
    }
    for name, text in files.items():
        (project / name).parent.mkdir(parents=True, exist_ok=True)
        (project / name).write_text(text)
    levelwright(project, "generate")
    return [level["stars"]["par"] for level in json.loads((project / "packs/rush/pack-1.json").read_text())["levels"]]


def median_times(rows: list[Row], levels: int) -> list[float]:
    """Of each level's wins. A level with none gets the median of all of them."""
    times: list[list[float]] = [[] for _ in range(levels)]
    for row in rows:
        if row["won"] == "true":
            times[int(row["level"]) - 1].append(float(row["seconds"]))
    everything = [seconds for level in times for seconds in level]
    return [statistics.median(level or everything) for level in times]


def rank_correlation(left: list[float], right: list[float]) -> float:
    """Spearman's, in which equal values share the mean of their ranks."""

    def ranks(values: list[float]) -> list[float]:
        return [sum(other < value for other in values) + values.count(value) / 2 for value in values]

    return statistics.correlation(ranks(left), ranks(right))


def one_draw(project: Path, rows: list[Row], testers: list[str], pars: list[float]) -> list[float]:
    tested = [row for row in rows if row["player"] in testers]
    with (project / "testers.csv").open("w", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(tested)
    levels = json.loads(levelwright(project, "tune", "rush", "testers.csv", "--json"))["levels"]
    others = median_times([row for row in rows if row["player"] not in testers], len(pars))
    pars_untied = [par + index / 1000 for index, par in enumerate(pars)]
    guesses = [[level["seconds"] for level in levels], pars, pars_untied, median_times(tested, len(pars))]
    pairs = list(zip(levels, others, strict=True))
    held = statistics.mean(level["secondsLow"] <= seconds <= level["secondsHigh"] for level, seconds in pairs)
    miss = statistics.median(abs(math.log(level["seconds"] / seconds)) for level, seconds in pairs)
    return [*(rank_correlation(guess, others) for guess in guesses), held, math.expm1(miss)]


def main(project: Path) -> None:
    pars = make_project(project)
    with (CORPUS / "rush-attempts.csv").open(newline="") as file:
        rows = list(csv.DictReader(file))
    players = sorted({row["player"] for row in rows})
    print("| Testers | `tune` | Par | Par, ties in file order | Testers' medians | Intervals that hold | Median miss |")
    print("|---|---|---|---|---|---|---|")
    for count in (5, 10, 20):
        draws = [one_draw(project, rows, random.Random(seed).sample(players, count), pars) for seed in range(DRAWS)]
        *correlations, held, miss = (statistics.mean(column) for column in zip(*draws, strict=True))
        print(f"| {count} | {' | '.join(f'{value:.3f}' for value in correlations)} | {held:.0%} | {miss:.0%} |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name))
