"""The Levelwright rules kit for Python 3.10 or later: give your rules to `serve`, and it speaks the protocol.

It has no dependencies. MIT OR Apache-2.0.
"""

from __future__ import annotations

import json
import os
import sys
import sysconfig
import traceback
from collections.abc import Callable, Iterable, Mapping, MutableSequence, Sequence
from typing import Any, Literal, TypeVar

__all__ = ["Json", "Outcome", "Rng", "serve"]

Json = Any
Outcome = Literal["playing", "won", "lost"]
State = TypeVar("State")
Item = TypeVar("Item")

_WORD = 0xFFFFFFFF
_dumps = json.JSONEncoder(separators=(",", ":"), allow_nan=False, check_circular=False).encode


class Rng:
    """Levelwright's seeded stream, sfc32, which gives the same draws in every kit and in Rust."""

    def __init__(self, seed: int) -> None:
        self._words = []
        for k in (1, 2, 3, 4):
            word = (seed + k * 0x9E3779B9) & _WORD
            word = ((word ^ word >> 16) * 0x85EBCA6B) & _WORD
            word = ((word ^ word >> 13) * 0xC2B2AE35) & _WORD
            self._words.append(word ^ word >> 16)
        for _ in range(12):
            self.next()

    def next(self) -> int:
        """The next 32 bits."""
        a, b, c, d = self._words
        output = (a + b + d) & _WORD
        self._words = [b ^ b >> 9, c * 9 & _WORD, ((c << 21 | c >> 11) + output) & _WORD, (d + 1) & _WORD]
        return output

    def below(self, n: int) -> int:
        """A whole number from 0 to n - 1, with no bias."""
        if not 1 <= n <= _WORD:
            raise ValueError(f"cannot draw a number below {n}")
        while True:
            output = self.next()
            if output - output % n <= _WORD + 1 - n:
                return output % n

    def pick(self, items: Sequence[Item]) -> Item:
        return items[self.below(len(items))]

    def shuffle(self, items: MutableSequence[Item]) -> None:
        for at in range(len(items) - 1, 0, -1):
            other = self.below(at + 1)
            items[at], items[other] = items[other], items[at]


def _same(value: Any) -> Any:
    return value


def _as_text(view: Callable[[State], str | list[str]]) -> Callable[[State], str]:
    return lambda state: rows if isinstance(rows := view(state), str) else "\n".join(rows)


def serve(
    start: Callable[[Json], State],
    moves: Callable[[State], Iterable[str]],
    apply: Callable[[State, str], State | None],
    outcome: Callable[[State], Outcome],
    *,
    score: Callable[[State], int] | None = None,
    key: Callable[[State], Json] | None = None,
    min_moves: Callable[[State], int] | None = None,
    symmetry_key: Callable[[State], Json] | None = None,
    distance: Callable[[State], float] | None = None,
    view: Callable[[State], str | list[str]] | None = None,
    describe: Callable[[State], str] | None = None,
    create: Callable[[Rng, Json, int], Json] | None = None,
    mutate: Callable[[Json, Rng, Json], Json] | None = None,
    board_at: Callable[[Json, State], Json] | None = None,
    canonical: Callable[[Json], str] | None = None,
    identity: Callable[[Json], Json] | None = None,
    solve: Callable[[Json], Sequence[str] | None] | None = None,
    measure: Callable[[Json, list[str]], Mapping[str, int]] | None = None,
    parse: Callable[[str], Json] | None = None,
    simpler: Callable[[Json], Iterable[tuple[str, Json]]] | None = None,
    state_to_json: Callable[[State], Json] = _same,
    state_from_json: Callable[[Json], State] = _same,
) -> None:
    """Answers Levelwright until its input ends. From here on, what the rules print goes to standard error.

    Boards are JSON. So are states, unless you give `state_to_json` and `state_from_json`.

    start(board): the first position. Raise to refuse a malformed board.
    moves(state): the moves to try, each as one line of text.
    apply(state, move): a new state, or None if the move cannot be played.
    outcome(state): "playing", "won" or "lost".
    score(state): a whole number.
    key(state): the state less a move counter.
    min_moves(state): a win takes at least so many more moves. Proofs trust it.
    symmetry_key(state): equal where only like pieces are swapped. Proofs trust it.
    distance(state): lower looks closer to a win.
    view(state): rows of characters, for the guide and the play page.
    describe(state): text for goldens and reports. The default is `view`.
    create(rng, tuning, difficulty): a board, or None to skip the seed.
    mutate(board, rng, tuning): a slightly different board, or None.
    board_at(board, state): the board that starts at this position.
    canonical(board): text that is equal for boards that are the same puzzle.
    identity(board): the board less what is not the puzzle.
    solve(board): a winning line from your own solver, or None.
    measure(board, moves): whole numbers about a winning line, by name.
    parse(text): the board of one level of a text file.
    simpler(board): pairs of a piece's name and the board less that piece.
    """
    text_view = _as_text(view) if view else None
    hints = {"minMoves": min_moves, "symmetryKey": symmetry_key, "distance": distance, "view": text_view}
    fields = [(name, field) for name, field in {"score": score, "key": key, **hints}.items() if field]
    describe = describe or text_view

    def node(state: State, move: str | None) -> Json:
        made = {"move": move, "state": state_to_json(state), "outcome": outcome(state)}
        for name, field in fields:
            made[name] = field(state)
        return made

    def first(board: Json) -> Json:
        made = node(start(board), None)
        if state_from_json is _same and json.loads(_dumps(made["state"])) != made["state"]:
            raise TypeError(
                "JSON turns tuples into lists and keys into strings; keep the state to lists and string keys,"
                " or give `state_from_json`"
            )
        return made

    def expand(states: list[State]) -> Json:
        before = _dumps([state_to_json(state) for state in states])
        families = [
            [node(after, move) for move in moves(state) if (after := apply(state, move)) is not None]
            for state in states
        ]
        if before != _dumps([state_to_json(state) for state in states]):
            raise ValueError("the rules changed the state that they were given; in `apply`, change a copy")
        return families

    def prospects(state: State) -> list[str]:
        """A position and those one move on, as text in a fixed order."""
        nodes = [node(state, None), *(expand([state])[0] if outcome(state) == "playing" else [])]
        return sorted(_dumps([it["move"], it["state"], it["outcome"], it.get("score")]) for it in nodes)

    def check_round_trip(state: State) -> None:
        # Search sees only what JSON keeps, so a state that plays otherwise after a round trip would get a false par.
        copy = state_from_json(json.loads(_dumps(state_to_json(state))))
        if state_from_json is _same and copy == state:
            return
        if prospects(state) != prospects(copy):
            raise ValueError(
                "the state loses something through JSON, and then plays differently;"
                " keep every field in `state_to_json` and `state_from_json`, and write sets in sorted order"
            )

    def play(board: Json, line: list[str], check: Callable[[State], None] = _same) -> tuple[State, int | None]:
        state = start(board)
        check(state)
        for at, move in enumerate(line):
            after = apply(state, move) if outcome(state) == "playing" and move in list(moves(state)) else None
            if after is None:
                return state, at
            state = after
            check(state)
        return state, None

    def replay(board: Json, line: list[str]) -> Json:
        state, illegal_at = play(board, line, check_round_trip)
        return {"outcome": outcome(state), "score": score(state) if score else None, "illegalAt": illegal_at}

    methods: dict[str, Callable[[Json], Json]] = {
        "hello": lambda _: {"protocol": 1, "methods": list(methods), "fields": [it for it in hints if hints[it]]},
        "start": lambda params: first(params["board"]),
        "expand": lambda params: expand([state_from_json(state) for state in params["states"]]),
        "replay": lambda params: replay(params["board"], params["moves"]),
    }
    if describe:
        methods["describe"] = lambda params: describe(play(params["board"], params["moves"])[0])
    if create:
        methods["create"] = lambda params: create(Rng(params["seed"]), params["tuning"], params["difficulty"])
    if mutate:
        methods["mutate"] = lambda params: mutate(params["board"], Rng(params["seed"]), params["tuning"])
    if board_at:
        methods["boardAt"] = lambda params: board_at(params["board"], state_from_json(params["state"]))
    if canonical:
        methods["canonical"] = lambda params: canonical(params["board"])
    if identity:
        methods["identity"] = lambda params: identity(params["board"])
    if solve:
        methods["solve"] = lambda params: None if (line := solve(params["board"])) is None else {"moves": line}
    if measure:
        methods["measure"] = lambda params: dict(measure(params["board"], params["moves"]))
    if parse:
        methods["parse"] = lambda params: parse(params["text"])
    if simpler:
        methods["simpler"] = lambda params: [{"name": name, "board": it} for name, it in simpler(params["board"])]
    _answer(methods)


def _answer(methods: Mapping[str, Callable[[Json], Json]]) -> None:
    # Moving the descriptor also diverts what a C library or a child process prints.
    sys.stdout.flush()
    with os.fdopen(os.dup(1), "wb") as pipe:
        os.dup2(2, 1)
        sys.stdout = sys.stderr
        for line in sys.stdin.buffer:
            request = json.loads(line)
            reply = {"jsonrpc": "2.0", "id": request["id"]}
            try:
                if request["method"] not in methods:
                    raise LookupError(f"the rules have no `{request['method']}`")
                text = _dumps({**reply, "result": methods[request["method"]](request["params"])})
            except Exception as error:  # noqa: BLE001
                text = _dumps({**reply, "error": {"code": -32000, "message": _report(error)}})
            pipe.write(text.encode() + b"\n")
            pipe.flush()


def _report(error: Exception) -> str:
    """A message that starts with the rules' own line, and ends with what called that."""
    not_theirs = (__file__, sysconfig.get_path("stdlib"), "<")
    frames = [it for it in traceback.extract_tb(error.__traceback__) if not it.filename.startswith(not_theirs)]
    places = [f"{os.path.basename(frame.filename)}:{frame.lineno}" for frame in reversed(frames)]
    message = "\ncalled from ".join([f"{type(error).__name__}: {error}", *places[1:5]])
    return f"{places[0]}: {message}" if places else message
