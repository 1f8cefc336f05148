"""The game of ../../tests/conversation.txt."""

from dataclasses import dataclass

from levelwright_kit import serve


@dataclass
class Walker:
    at: int
    goal: int
    can_climb: bool = False


def start(board):
    print("noise", end="")
    if board["goal"] < 0:
        raise ValueError("the goal is behind")
    return Walker(0, board["goal"])


def apply(walker, move):
    if walker.goal == 13:
        walker.at += 1
    if move == "wall":
        return Walker(walker.goal, walker.goal) if walker.can_climb else None
    return Walker(walker.at + int(move), walker.goal, walker.goal == 17 and move == "2")


def create(rng, tuning, difficulty):
    letters = list("abcdefgh")
    rng.shuffle(letters)
    note = f"{''.join(letters)} {rng.pick(letters)} {rng.next()} {[rng.below(tuning['draw_range']) for _ in range(4)]}"
    return {"goal": difficulty, "note": note} if difficulty else None


serve(
    start,
    lambda _: ["1", "2", "wall"],
    apply,
    lambda it: "playing" if it.at < it.goal else "won" if it.at == it.goal else "lost",
    score=lambda it: it.at * 10,
    key=lambda it: [it.at],
    min_moves=lambda it: (it.goal - it.at + 1) // 2,
    symmetry_key=lambda it: f"{it.goal - it.at}",
    distance=lambda it: it.goal - it.at + 0.5,
    view=lambda it: ["." * it.at + "🎲"],
    create=create,
    mutate=lambda board, rng, tuning: {**board, "goal": board["goal"] + rng.below(tuning["draw_range"])},
    board_at=lambda board, it: {**board, "goal": it.goal - it.at},
    canonical=lambda board: f"goal {board['goal']}",
    identity=lambda board: {"goal": board["goal"]},
    solve=lambda board: ["1"] * board["goal"] if board["goal"] < 3 else None,
    measure=lambda board, moves: {"LongSteps": moves.count("2"), "goal": board["goal"]},
    parse=lambda text: {"goal": len(text), "note": text},
    simpler=lambda board: [("a step", {**board, "goal": board["goal"] - 1})],
    state_to_json=lambda it: {"at": it.at, "goal": it.goal},
    state_from_json=lambda json: Walker(**json),
)
