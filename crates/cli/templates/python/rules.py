"""Flood: recolour the patch at the top left until the board is one colour.

A board is {"rows": ["abc", ...]}. A state is its rows joined by "/", and a move is a colour.
"""

import json
import random
import sys
from collections.abc import Callable
from typing import Any

Json = Any


def flood(state: str, colour: str) -> str:
    step = state.index("/") + 1
    cells, patch, edge = list(state), state[0], [0]
    while edge:
        cell = edge.pop()
        if 0 <= cell < len(cells) and cells[cell] == patch:
            cells[cell] = colour
            edge += [cell - 1, cell + 1, cell - step, cell + step]
    return "".join(cells)


def successors(state: str) -> list[tuple[str, str]]:
    return [(colour, flood(state, colour)) for colour in sorted(set(state) - {"/", state[0]})]


def outcome(state: str) -> str:
    return "playing" if state.strip(state[0] + "/") else "won"


def start(board: Json) -> Json:
    state = "/".join(board["rows"])
    return {"state": state, "outcome": outcome(state)}


def expand(states: list[str]) -> Json:
    return [
        [{"move": move, "state": after, "outcome": outcome(after)} for move, after in successors(state)]
        for state in states
    ]


def create(seed: int, difficulty: int, tuning: Json) -> Json:
    # Python promises the same stream across versions only for random().
    draw = random.Random(seed).random
    side, colours = range(tuning["side"]), "abcdefgh"[: tuning["colours"]]
    return {"rows": ["".join(colours[int(draw() * len(colours))] for _ in side) for _ in side]}


def canonical(board: Json) -> str:
    """Boards that differ by colour names, or by a flip about the diagonal, are one puzzle."""
    forms = []
    for rows in (board["rows"], ["".join(column) for column in zip(*board["rows"])]):
        cells = "".join(rows)
        names = list(dict.fromkeys(cells))
        forms.append(f"{len(rows)}:{[names.index(cell) for cell in cells]}")
    return min(forms)


def describe(board: Json, moves: list[str]) -> str:
    state = "/".join(board["rows"])
    for move in moves:
        state = flood(state, move)
    return state.replace("/", "\n")


def hello(protocol: int) -> Json:
    return {"protocol": 1, "methods": list(METHODS)}


METHODS: dict[str, Callable[..., Json]] = {
    "hello": hello,
    "start": start,
    "expand": expand,
    "create": create,
    "canonical": canonical,
    "describe": describe,
}

if __name__ == "__main__":
    for line in sys.stdin:
        request = json.loads(line)
        result = METHODS[request["method"]](**request["params"])
        print(json.dumps({"jsonrpc": "2.0", "id": request["id"], "result": result}), flush=True)
