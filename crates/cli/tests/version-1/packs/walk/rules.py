"""An adapter with every method of protocol 1. It fails on any param that version 1 did not have."""

import json
import sys


def node(left):
    return {"state": [left], "key": left, "score": 0, "outcome": "playing" if left else "won"}


def replay(board, moves):
    left = board["goal"]
    for index, move in enumerate(moves):
        if move not in ("1", "2") or int(move) > left:
            return {"outcome": node(left)["outcome"], "illegalAt": index}
        left -= int(move)
    return {"outcome": node(left)["outcome"], "score": 0}


METHODS = {
    "hello": lambda protocol: {"protocol": 1, "methods": list(METHODS)},
    "start": lambda board: node(board["goal"]),
    "expand": lambda states: [[{"move": str(n), **node(left - n)} for n in (1, 2) if n <= left] for [left] in states],
    "replay": replay,
    "create": lambda seed, difficulty, tuning: {"goal": tuning["least"] + difficulty + seed % 4},
    "canonical": lambda board: str(board["goal"]),
    "describe": lambda board, moves: f"{board['goal'] - sum(map(int, moves))} to go",
}

for line in sys.stdin:
    request = json.loads(line)
    result = METHODS[request["method"]](**request["params"])
    print(json.dumps({"jsonrpc": "2.0", "id": request["id"], "result": result}))
