"""Walk or hike to the goal in steps of 1 to 3, or reach the target with six darts."""

import json
import sys


class Walk:
    moves = ("1", "2", "3")
    methods = ("start", "expand", "create", "measure", "mutate", "simpler")

    def node(self, at, goal):
        return {"state": [at, goal], "outcome": "playing" if at < goal else "won" if at == goal else "lost"}

    def start(self, board):
        return self.node(0, board["goal"])

    def after(self, state, move):
        return self.node(state[0] + int(move), state[1])

    def create(self, seed, difficulty, tuning):
        return {"goal": 20 + difficulty + seed % 12}

    def measure(self, board, moves):
        return {"length": board["goal"]}

    def mutate(self, board, seed, tuning):
        return {"goal": board["goal"] + 1 + seed % 3}

    def simpler(self, board):
        return [{"name": "a stride", "board": {"goal": board["goal"] - 3}}]


class Hike(Walk):
    """Its solver takes short steps, so a search that ran again could well find a better par."""

    methods = ("start", "expand", "create", "solve")

    def solve(self, board):
        return {"moves": ["1"] * board["goal"]}


class Darts:
    moves = ("a", "b", "c")
    methods = ("start", "expand", "create")

    def node(self, left, score, wind, target):
        outcome = "playing" if left else "won" if score >= target else "lost"
        return {"state": [left, score, wind, target], "outcome": outcome, "score": score}

    def start(self, board):
        return self.node(6, 0, board["wind"], board["target"])

    def after(self, state, move):
        left, score, wind, target = state
        return self.node(left - 1, score + (wind * left + score + 7 * ord(move)) % 23, wind, target)

    def create(self, seed, difficulty, tuning):
        return {"wind": seed % 23, "target": 1}


def answer(game, method, params):
    if method == "hello":
        return {"protocol": 1, "methods": game.methods}
    if method == "expand":
        return [[{"move": move, **game.after(state, move)} for move in game.moves] for state in params["states"]]
    return getattr(game, method)(**params)


game = {"walk": Walk, "hike": Hike, "darts": Darts}[sys.argv[1]]()
for line in sys.stdin:
    request = json.loads(line)
    result = answer(game, request["method"], request["params"])
    print(json.dumps({"jsonrpc": "2.0", "id": request["id"], "result": result}), flush=True)
