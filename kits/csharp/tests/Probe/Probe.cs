// The game of ../../../tests/conversation.txt.
using Levelwright.Kit;

new Rules<Board, Walker, Tuning>
{
    Start = board =>
    {
        Console.Write("noise");
        if (board.Goal < 0) throw new FormatException("the goal is behind");
        return new Walker { Goal = board.Goal };
    },
    Moves = _ => ["1", "2", "wall"],
    Apply = (walker, move) =>
    {
        if (walker.Goal == 13) walker.At++;
        if (move == "wall") return walker.CanClimb ? new Walker { At = walker.Goal, Goal = walker.Goal } : null;
        return new Walker { At = walker.At + move[0] - '0', Goal = walker.Goal, CanClimb = walker.Goal == 17 && move == "2" };
    },
    Outcome = it => it.At < it.Goal ? Outcome.Playing : it.At == it.Goal ? Outcome.Won : Outcome.Lost,
    Score = it => it.At * 10,
    Key = it => new[] { it.At },
    MinMoves = it => (it.Goal - it.At + 1) / 2,
    SymmetryKey = it => $"{it.Goal - it.At}",
    Distance = it => it.Goal - it.At + 0.5,
    View = it => new string('.', it.At) + "🎲",
    Create = (rng, tuning, difficulty) =>
    {
        var letters = "abcdefgh".ToCharArray();
        rng.Shuffle(letters);
        var draws = Enumerable.Range(0, 4).Select(_ => rng.Below(tuning.DrawRange));
        var note = $"{new string(letters)} {rng.Pick(letters)} {rng.Next()} [{string.Join(", ", draws)}]";
        return difficulty == 0 ? null : new Board(difficulty, note);
    },
    Mutate = (board, rng, tuning) => board with { Goal = board.Goal + rng.Below(tuning.DrawRange) },
    BoardAt = (board, it) => board with { Goal = it.Goal - it.At },
    Canonical = board => $"goal {board.Goal}",
    Identity = board => new { board.Goal },
    Solve = board => board.Goal < 3 ? Enumerable.Repeat("1", board.Goal) : null,
    Measure = (board, moves) => new() { ["LongSteps"] = moves.Count(move => move == "2"), ["goal"] = board.Goal },
    Parse = text => new Board(text.Length, text),
    Simpler = board => [("a step", board with { Goal = board.Goal - 1 })],
}.Serve();

sealed record Board(int Goal, string Note = "");

sealed record Tuning(int DrawRange);

sealed class Walker
{
    public int At;
    internal bool CanClimb;
    public int Goal { get; init; }
}
