"""Walk from 0 to the board's goal in steps of 1 to 3."""

import json
import sys

STEPS = [1, 2, 3]
METHODS = ["start", "expand", "create"]


def node(at, goal):
    return {"state": [at, goal], "outcome": "playing" if at < goal else "won" if at == goal else "lost"}


def hello(protocol):
    return {"protocol": 1, "methods": METHODS}


def start(board):
    return node(0, board["goal"])


def expand(states):
    return [[{"move": str(step), **node(at + step, goal)} for step in STEPS] for at, goal in states]


def replay(board, moves):
    at = 0
    for index, move in enumerate(moves):
        if at >= board["goal"] or move not in map(str, STEPS):
            return {"outcome": node(at, board["goal"])["outcome"], "illegalAt": index}
        at += int(move)
    return {"outcome": node(at, board["goal"])["outcome"]}


def create(seed, difficulty, tuning):
    return {"goal": 6 + 3 * (seed % 9)}


def reply(request):
    result = globals()[request["method"]](**request["params"])
    print(json.dumps({"jsonrpc": "2.0", "id": request["id"], "result": result}))


# A test's own code goes here.

for line in sys.stdin:
    reply(json.loads(line))
