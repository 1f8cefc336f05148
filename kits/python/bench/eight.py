"""The game of bench/kits.py. Given a board, it searches that by itself."""

import sys

from levelwright_kit import Outcome, serve

STEPS = {"up": -3, "down": 3, "left": -1, "right": 1}


def apply(state: str, move: str) -> str | None:
    gap = state.index(".")
    tile = gap + STEPS[move]
    if not 0 <= tile <= 8 or (tile // 3 != gap // 3 and tile % 3 != gap % 3):
        return None
    cells = list(state)
    cells[gap], cells[tile] = cells[tile], "."
    return "".join(cells)


def outcome(state: str) -> Outcome:
    return "won" if state == "12345678." else "playing"


def search(board: str) -> int:
    queue, came_from = [board], {board: ("", "")}
    for state in queue:
        if outcome(state) == "won":
            break
        for move in STEPS:
            after = apply(state, move)
            if after is not None and after not in came_from:
                came_from[after] = (state, move)
                queue.append(after)
    return len(queue)


if len(sys.argv) > 1:
    print(search(sys.argv[1]))
else:
    serve(str, lambda _: STEPS, apply, outcome)
