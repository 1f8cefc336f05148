// The game of bench/kits.py. Given a board, it searches that by itself.
using Levelwright.Kit;

var steps = new Dictionary<string, int> { ["up"] = -3, ["down"] = 3, ["left"] = -1, ["right"] = 1 };

string? Apply(string state, string move)
{
    var gap = state.IndexOf('.');
    var tile = gap + steps[move];
    if (tile < 0 || tile > 8 || (tile / 3 != gap / 3 && tile % 3 != gap % 3)) return null;
    var cells = state.ToCharArray();
    (cells[gap], cells[tile]) = (cells[tile], '.');
    return new string(cells);
}

static Outcome OutcomeOf(string state) => state == "12345678." ? Outcome.Won : Outcome.Playing;

if (args is not [var board])
{
    new Rules<string, string, object> { Start = it => it, Moves = _ => steps.Keys, Apply = Apply, Outcome = OutcomeOf }.Serve();
    return;
}
var (queue, cameFrom) = (new List<string> { board }, new Dictionary<string, (string, string)> { [board] = default });
for (var next = 0; next < queue.Count && OutcomeOf(queue[next]) != Outcome.Won; next++)
{
    foreach (var move in steps.Keys)
    {
        if (Apply(queue[next], move) is { } after && cameFrom.TryAdd(after, (queue[next], move))) queue.Add(after);
    }
}
Console.WriteLine(queue.Count);
