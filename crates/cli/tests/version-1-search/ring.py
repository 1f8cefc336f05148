"""Go round a ring, by adding, doubling or tripling. The argument picks the game: plain, keyed or score."""

import json
import sys

MODE = sys.argv[1]


def node(size, goal, at, played, score):
    if MODE == "score":
        outcome = "won" if score >= goal else "playing"
        return {"state": [size, goal, at, 0, score], "score": score, "outcome": outcome}
    outcome = "won" if at == goal else "playing"
    if MODE == "keyed":
        return {"state": [size, goal, at, played, 0], "key": at, "outcome": outcome}
    return {"state": [size, goal, at, 0, 0], "outcome": outcome}


def children(size, goal, at, played, score):
    # Not in the order of their names, which is the order that the search takes them in.
    steps = [("triple", at * 3 % size), ("add", (at + 1) % size), ("double", at * 2 % size)]
    return [{"move": move, **node(size, goal, to, played + 1, score + 1 + to % 5)} for move, to in steps]


def create(seed, difficulty, tuning):
    size = 23 + seed % 60
    return {"size": size, "goal": 6 + seed // 60 % 7 if MODE == "score" else 4 + seed // 60 % (size - 4)}


METHODS = {
    "hello": lambda protocol: {"protocol": 1, "methods": list(METHODS)},
    "start": lambda board: node(board["size"], board["goal"], 1, 0, 0),
    "expand": lambda states: [children(*state) for state in states],
    "create": create,
}

for line in sys.stdin:
    request = json.loads(line)
    result = METHODS[request["method"]](**request["params"])
    print(json.dumps({"jsonrpc": "2.0", "id": request["id"], "result": result}), flush=True)
