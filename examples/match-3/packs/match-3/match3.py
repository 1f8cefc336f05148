"""Match-3: swap two neighbours to line up three of a fruit. Reach the target score by the last move.

A board is {"rows": ["abcde", ...], "fruits", "moves", "target", "seed"}. What falls in comes from the seed, so one
line of moves always plays the same. A move is written r1c2-r1c3.
"""

import json
import sys
from collections.abc import Callable
from typing import Any

Json = Any
SIDE = 6
FRUITS = "abcdefg"
ROWS = [range(row * SIDE, (row + 1) * SIDE) for row in range(SIDE)]
COLUMNS = [range(column, SIDE * SIDE, SIDE) for column in range(SIDE)]
TRIPLES = [tuple(line[at : at + 3]) for line in ROWS + COLUMNS for at in range(SIDE - 2)]
SWAPS = [(line[at], line[at + 1]) for line in ROWS + COLUMNS for at in range(SIDE - 1)]
# A swap can only complete a triple that holds one of its two cells.
TOUCHED = {swap: [triple for triple in TRIPLES if set(swap) & set(triple)] for swap in SWAPS}


def draw(seed: int, fruits: int) -> tuple[str, int]:
    """A fruit and the next seed."""
    seed = (seed * 48271 + 1) % 2147483647
    return FRUITS[seed // 64 % fruits], seed


def matched(cells: list[str], triples: list[tuple[int, ...]]) -> set[int]:
    return {cell for a, b, c in triples if cells[a] == cells[b] == cells[c] for cell in (a, b, c)}


def swapped(state: Json, swap: tuple[int, int]) -> Json | None:
    """The state after a swap and all that falls, or None if it lines nothing up."""
    cells, (one, other) = list(state["cells"]), swap
    cells[one], cells[other] = cells[other], cells[one]
    cleared = matched(cells, TOUCHED[swap])
    if not cleared:
        return None
    score, seed, chain = state["score"], state["seed"], 1
    while cleared:
        score += 10 * chain * len(cleared)
        for column in COLUMNS:
            stack = [cells[cell] for cell in column if cell not in cleared]
            while len(stack) < SIDE:
                fruit, seed = draw(seed, state["fruits"])
                stack.insert(0, fruit)
            cells[column.start :: SIDE] = stack
        cleared, chain = matched(cells, TRIPLES), chain + 1
    return {**state, "cells": "".join(cells), "score": score, "seed": seed, "moves": state["moves"] - 1}


def name(swap: tuple[int, int]) -> str:
    return "-".join(f"r{cell // SIDE + 1}c{cell % SIDE + 1}" for cell in swap)


NAMES = {name(swap): swap for swap in SWAPS}


def rows(cells: str) -> list[str]:
    return [cells[row.start : row.stop] for row in ROWS]


def node(state: Json) -> Json:
    outcome = "playing" if state["moves"] else "won" if state["score"] >= state["target"] else "lost"
    return {"state": state, "outcome": outcome, "score": state["score"], "view": "\n".join(rows(state["cells"]))}


def start(board: Json) -> Json:
    if [len(row) for row in board["rows"]] != [SIDE] * SIDE:
        raise ValueError(f"a board has {SIDE} rows of {SIDE} fruits")
    settings = {key: board[key] for key in ("fruits", "moves", "target", "seed")}
    return node({"cells": "".join(board["rows"]), "score": 0, **settings})


def expand(states: list[Json]) -> Json:
    return [
        [{"move": move, **node(after)} for move, swap in NAMES.items() if (after := swapped(state, swap))]
        for state in states
    ]


def create(seed: int, difficulty: int, tuning: Json) -> Json:
    cells: list[str] = []
    while len(cells) < SIDE * SIDE:
        fruit, seed = draw(seed, tuning["fruits"])
        if cells[-2:] != [fruit] * 2 and cells[-SIDE::-SIDE][:2] != [fruit] * 2:
            cells.append(fruit)
    # The plan's dial sets the target.
    return {"rows": rows("".join(cells)), **tuning, "target": 0, "seed": seed}


def play(board: Json, moves: list[str]) -> list[Json]:
    states = [start(board)["state"]]
    for move in moves:
        states.append(swapped(states[-1], NAMES[move]))
    return states


def describe(board: Json, moves: list[str]) -> str:
    state = play(board, moves)[-1]
    return f"{node(state)['view']}\n{state['score']} of {state['target']} points, {state['moves']} moves left"


def measure(board: Json, moves: list[str]) -> Json:
    return {"openings": len(expand([start(board)["state"]])[0]), "target": board["target"]}


def hello(protocol: int) -> Json:
    return {"protocol": 1, "methods": [method for method in METHODS if method != "hello"], "fields": ["view"]}


METHODS: dict[str, Callable[..., Json]] = {
    "hello": hello,
    "start": start,
    "expand": expand,
    "create": create,
    "describe": describe,
    "measure": measure,
}

for line in sys.stdin:
    call = json.loads(line)
    try:
        reply = {"result": METHODS[call["method"]](**call["params"])}
    except (KeyError, TypeError, ValueError) as error:
        reply = {"error": {"code": -32602, "message": str(error)}}
    print(json.dumps({"jsonrpc": "2.0", "id": call["id"], **reply}), flush=True)
