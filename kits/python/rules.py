"""Flood: recolour the patch at the top left until the board is one colour.

A board is {"rows": ["abc", ...]}. A state is its rows joined by "/", and a move is a colour.
"""

from levelwright_kit import Json, Outcome, Rng, serve


def start(board: Json) -> str:
    return "/".join(board["rows"])


def moves(state: str) -> list[str]:
    return sorted(set(state) - {"/", state[0]})


def apply(state: str, colour: str) -> str:
    step = state.index("/") + 1
    cells, patch, edge = list(state), state[0], [0]
    while edge:
        cell = edge.pop()
        if 0 <= cell < len(cells) and cells[cell] == patch:
            cells[cell] = colour
            edge += [cell - 1, cell + 1, cell - step, cell + step]
    return "".join(cells)


def outcome(state: str) -> Outcome:
    return "playing" if state.strip(state[0] + "/") else "won"


# The rest is optional. `serve` in levelwright_kit.py lists all that you can add.


def create(rng: Rng, tuning: Json, difficulty: int) -> Json:
    side, colours = range(tuning["side"]), "abcdefgh"[: tuning["colours"]]
    return {"rows": ["".join(rng.pick(colours) for _ in side) for _ in side]}


def canonical(board: Json) -> str:
    """Boards that differ by colour names, or by a flip about the diagonal, are one puzzle."""
    forms = []
    for rows in (board["rows"], ["".join(column) for column in zip(*board["rows"])]):
        cells = "".join(rows)
        names = list(dict.fromkeys(cells))
        forms.append(f"{len(rows)}:{[names.index(cell) for cell in cells]}")
    return min(forms)


def describe(state: str) -> str:
    return state.replace("/", "\n")


if __name__ == "__main__":
    serve(start, moves, apply, outcome, create=create, canonical=canonical, describe=describe)
