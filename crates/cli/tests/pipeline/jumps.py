# For walk.py: a board is a row of numbers and a place in it. A move jumps so far either way, and a 0 wins.
import random

METHODS = ["start", "expand", "create", "mutate", "boardAt", "measure"]


def place(row, at):
    return {"state": [row, at], "outcome": "playing" if row[at] else "won"}


def start(board):
    return place(board["row"], board["at"])


def expand(states):
    with open("expand.calls", "a") as marks:
        marks.write("." * len(states))
    jumps = [[("left", at - row[at]), ("right", at + row[at])] for row, at in states]
    return [
        [{"move": move, **place(row, to)} for move, to in both if 0 <= to < len(row)]
        for (row, _), both in zip(states, jumps)
    ]


def create(seed, difficulty, tuning):
    draw = random.Random(seed).random
    return {"row": [1 + int(draw() * 6) for _ in range(tuning.get("length", 20) - 1)] + [0], "at": 0}


def mutate(board, seed, tuning):
    draw, row = random.Random(seed).random, list(board["row"])
    row[int(draw() * (len(row) - 1))] = 1 + int(draw() * 6)
    return {**board, "row": row}


def boardAt(board, state):
    return {**board, "at": state[1]}


def measure(board, moves):
    return {"lefts": moves.count("left")}
