"""Goes into walk.py, to give each seed a board of its own and to count the work."""

walk = globals()
plain_expand = walk["expand"]
# With `replay` among the methods, only a search expands positions.
walk["METHODS"].append("replay")


def mark(method, count):
    with open(f"{method}.calls", "a") as marks:
        marks.write("." * count)


def expand(states):
    mark("expand", len(states))
    return plain_expand(states)


def create(seed, difficulty, tuning):
    mark("create", 1)
    return {"goal": 30 + seed % 9, "name": seed, "difficulty": difficulty}
