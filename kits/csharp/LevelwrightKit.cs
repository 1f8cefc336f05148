// The Levelwright rules kit for .NET 8 or later: fill in a `Rules`, and its `Serve` speaks the protocol.
// It has no dependencies. MIT OR Apache-2.0.
#nullable enable

using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Text.Json;
using System.Text.Json.Serialization;
using System.Text.RegularExpressions;

namespace Levelwright.Kit;

public enum Outcome { Playing, Won, Lost }

/// <summary>Levelwright's seeded stream, sfc32, which gives the same draws in every kit and in Rust.</summary>
public sealed class Rng
{
    private uint a, b, c, d;

    public Rng(uint seed)
    {
        (a, b, c, d) = (Mix(seed, 1), Mix(seed, 2), Mix(seed, 3), Mix(seed, 4));
        for (var round = 0; round < 12; round++) Next();
    }

    /// <summary>The next 32 bits.</summary>
    public uint Next()
    {
        var output = unchecked(a + b + d);
        (a, b, c, d) = unchecked((b ^ (b >> 9), c * 9, ((c << 21) | (c >> 11)) + output, d + 1));
        return output;
    }

    /// <summary>A whole number from 0 to n - 1, with no bias.</summary>
    public int Below(int n)
    {
        if (n < 1) throw new ArgumentException($"cannot draw a number below {n}");
        while (true)
        {
            long output = Next();
            if (output - output % n <= (1L << 32) - n) return (int)(output % n);
        }
    }

    public T Pick<T>(IReadOnlyList<T> items) => items[Below(items.Count)];

    public void Shuffle<T>(IList<T> items)
    {
        for (var at = items.Count - 1; at > 0; at--)
        {
            var other = Below(at + 1);
            (items[at], items[other]) = (items[other], items[at]);
        }
    }

    private static uint Mix(uint seed, uint k)
    {
        var word = unchecked(seed + k * 0x9E3779B9);
        word = unchecked((word ^ (word >> 16)) * 0x85EBCA6B);
        word = unchecked((word ^ (word >> 13)) * 0xC2B2AE35);
        return word ^ (word >> 16);
    }
}

/// <summary>
/// A game. Its boards, states and tuning rows go through System.Text.Json, which keeps public properties and fields.
/// </summary>
public sealed class Rules<TBoard, TState, TTuning>
{
    /// <summary>The first position. Throw to refuse a malformed board.</summary>
    public required Func<TBoard, TState> Start { get; init; }
    /// <summary>The moves to try, each as one line of text.</summary>
    public required Func<TState, IEnumerable<string>> Moves { get; init; }
    /// <summary>A new state, or null if the move cannot be played.</summary>
    public required Func<TState, string, TState?> Apply { get; init; }
    public required Func<TState, Outcome> Outcome { get; init; }

    public Func<TState, int>? Score { get; init; }
    /// <summary>The state less a move counter.</summary>
    public Func<TState, object>? Key { get; init; }
    /// <summary>A win takes at least so many more moves. Proofs trust it.</summary>
    public Func<TState, int>? MinMoves { get; init; }
    /// <summary>Equal where only like pieces are swapped. Proofs trust it.</summary>
    public Func<TState, object>? SymmetryKey { get; init; }
    /// <summary>Lower looks closer to a win.</summary>
    public Func<TState, double>? Distance { get; init; }
    /// <summary>Rows of characters, for the guide and the play page.</summary>
    public Func<TState, string>? View { get; init; }
    /// <summary>Text for goldens and reports. The default is <see cref="View"/>.</summary>
    public Func<TState, string>? Describe { get; init; }
    /// <summary>A board for this tuning row and difficulty, or null to skip the seed.</summary>
    public Func<Rng, TTuning, int, TBoard?>? Create { get; init; }
    /// <summary>A slightly different board, or null.</summary>
    public Func<TBoard, Rng, TTuning, TBoard?>? Mutate { get; init; }
    /// <summary>The board that starts at this position.</summary>
    public Func<TBoard, TState, TBoard?>? BoardAt { get; init; }
    /// <summary>Equal for boards that are the same puzzle.</summary>
    public Func<TBoard, string>? Canonical { get; init; }
    /// <summary>The board less what is not the puzzle.</summary>
    public Func<TBoard, object>? Identity { get; init; }
    /// <summary>A winning line from your own solver, or null.</summary>
    public Func<TBoard, IEnumerable<string>?>? Solve { get; init; }
    /// <summary>Whole numbers about a winning line, by name.</summary>
    public Func<TBoard, string[], Dictionary<string, int>>? Measure { get; init; }
    /// <summary>The board of one level of a text file.</summary>
    public Func<string, TBoard>? Parse { get; init; }
    /// <summary>The board less one piece each.</summary>
    public Func<TBoard, IEnumerable<(string Name, TBoard Board)>>? Simpler { get; init; }

    /// <summary>Add converters here for types that System.Text.Json cannot keep, such as <c>int[,]</c>.</summary>
    public JsonSerializerOptions Json { get; } = new()
    {
        PropertyNamingPolicy = JsonNamingPolicy.CamelCase,
        IncludeFields = true,
        Converters = { new JsonStringEnumConverter(JsonNamingPolicy.CamelCase) },
#if NET9_0_OR_GREATER
        RespectRequiredConstructorParameters = true,
#endif
    };

    /// <summary>Answers Levelwright until its input ends. From here on, prints go to standard error.</summary>
    public void Serve()
    {
        using var pipe = Console.OpenStandardOutput();
        using var input = new StreamReader(Console.OpenStandardInput(), bufferSize: 1 << 16);
        Console.SetOut(Console.Error);
        var methods = Methods();
        while (input.ReadLine() is { } line)
        {
            using var request = JsonDocument.Parse(line);
            var (id, name) = (request.RootElement.GetProperty("id"), Read<string>(request.RootElement, "method"));
            try
            {
                var method = methods.GetValueOrDefault(name) ?? throw new NotSupportedException($"the rules have no `{name}`");
                var result = method(request.RootElement.GetProperty("params"));
                pipe.Write(JsonSerializer.SerializeToUtf8Bytes(new { jsonrpc = "2.0", id, result }, Json));
            }
            catch (Exception exception)
            {
                var error = new { code = -32000, message = Report(exception) };
                pipe.Write(JsonSerializer.SerializeToUtf8Bytes(new { jsonrpc = "2.0", id, error }));
            }
            pipe.Write("\n"u8);
        }
    }

    private Dictionary<string, Func<JsonElement, object?>> Methods()
    {
        TBoard Board(JsonElement given) => Read<TBoard>(given, "board");
        Rng Seeded(JsonElement given) => new(Read<uint>(given, "seed"));
        var methods = new Dictionary<string, Func<JsonElement, object?>>
        {
            ["start"] = given => NodeOf(Start(Board(given)), null),
            ["expand"] = given => Expand(Read<TState[]>(given, "states")),
            ["replay"] = given =>
            {
                var (state, illegalAt) = Play(given, CheckRoundTrip);
                return new { outcome = Outcome(state), score = Score?.Invoke(state), illegalAt };
            },
        };
        if ((Describe ?? View) is { } describe) methods["describe"] = given => describe(Play(given).State);
        if (Create != null) methods["create"] = given => Create(Seeded(given), Tuning(given), Read<int>(given, "difficulty"));
        if (Mutate != null) methods["mutate"] = given => Mutate(Board(given), Seeded(given), Tuning(given));
        if (BoardAt != null) methods["boardAt"] = given => BoardAt(Board(given), Read<TState>(given, "state"));
        if (Canonical != null) methods["canonical"] = given => Canonical(Board(given));
        if (Identity != null) methods["identity"] = given => Identity(Board(given));
        if (Solve != null) methods["solve"] = given => Solve(Board(given)) is { } moves ? new { moves } : null;
        if (Measure != null) methods["measure"] = given => Measure(Board(given), Read<string[]>(given, "moves"));
        if (Parse != null) methods["parse"] = given => Parse(Read<string>(given, "text"));
        if (Simpler != null) methods["simpler"] = given => Simpler(Board(given)).Select(less => new { less.Name, less.Board });
        (string Name, object? Hint)[] hints =
            [("minMoves", MinMoves), ("symmetryKey", SymmetryKey), ("distance", Distance), ("view", View)];
        var fields = hints.Where(field => field.Hint != null).Select(field => field.Name);
        methods["hello"] = _ => new { protocol = 1, methods = methods.Keys, fields };
        return methods;
    }

    private T Read<T>(JsonElement given, string name) =>
        given.GetProperty(name).Deserialize<T>(Json) ?? throw new JsonException($"the {name} is null");

    // Plans are written in snake case, so a knob `min_pads` also fills `MinPads`.
    private TTuning Tuning(JsonElement given)
    {
        var knobs = Read<Dictionary<string, JsonElement>>(given, "tuning");
        foreach (var (name, value) in knobs.ToList())
        {
            knobs.TryAdd(Regex.Replace(name, "_(.)", letter => letter.Groups[1].Value.ToUpperInvariant()), value);
        }
        return JsonSerializer.SerializeToElement(knobs).Deserialize<TTuning>(Json)!;
    }

    private Node NodeOf(TState state, string? move) => new(
        move, state, Outcome(state), Score?.Invoke(state), Key?.Invoke(state),
        MinMoves?.Invoke(state), SymmetryKey?.Invoke(state), Distance?.Invoke(state), View?.Invoke(state));

    private List<List<Node>> Expand(TState[] states)
    {
        var before = JsonSerializer.SerializeToUtf8Bytes(states, Json);
        var families = new List<List<Node>>();
        foreach (var state in states)
        {
            var children = new List<Node>();
            foreach (var move in Moves(state))
            {
                if (Apply(state, move) is { } after) children.Add(NodeOf(after, move));
            }
            families.Add(children);
        }
        if (before.AsSpan().SequenceEqual(JsonSerializer.SerializeToUtf8Bytes(states, Json))) return families;
        throw new InvalidOperationException("the rules changed the state that they were given; in `Apply`, change a copy");
    }

    // A position and those one move on, as text in a fixed order.
    private List<string> Prospects(TState state)
    {
        var nodes = new List<Node> { NodeOf(state, null) };
        if (Outcome(state) == Kit.Outcome.Playing) nodes.AddRange(Expand([state])[0]);
        var texts = nodes.Select(node => JsonSerializer.Serialize((node.Move, node.State, node.Outcome, node.Score), Json));
        return texts.Order(StringComparer.Ordinal).ToList();
    }

    // Search sees only what JSON keeps, so a state that plays otherwise after a round trip would get a false par.
    private void CheckRoundTrip(TState state)
    {
        if (state is string) return;
        var copy = JsonSerializer.Deserialize<TState>(JsonSerializer.SerializeToUtf8Bytes(state, Json), Json)!;
        if (Prospects(state).SequenceEqual(Prospects(copy))) return;
        throw new InvalidOperationException(
            "the state loses something through JSON, and then plays differently; make every field public and settable, "
            + "use a List for a Stack, and keep sets and dictionaries sorted");
    }

    private (TState State, int? IllegalAt) Play(JsonElement given, Action<TState>? check = null)
    {
        var (state, line) = (Start(Read<TBoard>(given, "board")), Read<string[]>(given, "moves"));
        check?.Invoke(state);
        for (var at = 0; at < line.Length; at++)
        {
            var isListed = Outcome(state) == Kit.Outcome.Playing && Moves(state).Contains(line[at]);
            if (!isListed || Apply(state, line[at]) is not { } after) return (state, at);
            state = after;
            check?.Invoke(state);
        }
        return (state, null);
    }

    // A message that starts with the rules' own line, and ends with what called that.
    private static string Report(Exception exception)
    {
        var cause = exception is TypeInitializationException ? exception.GetBaseException() : exception;
        var places = new StackTrace(cause, fNeedFileInfo: true).GetFrames()
            .Where(frame => Path.GetFileName(frame.GetFileName()) is not (null or "LevelwrightKit.cs"))
            .Select(frame => $"{Path.GetFileName(frame.GetFileName())}:{frame.GetFileLineNumber()}")
            .Take(5).ToList();
        var message = string.Join("\ncalled from ", places.Skip(1).Prepend($"{cause.GetType().Name}: {cause.Message}"));
        return places.Count == 0 ? message : $"{places[0]}: {message}";
    }

    private sealed record Node(
        [property: JsonIgnore(Condition = JsonIgnoreCondition.WhenWritingNull)] string? Move,
        TState State,
        Outcome Outcome,
        [property: JsonIgnore(Condition = JsonIgnoreCondition.WhenWritingNull)] int? Score,
        [property: JsonIgnore(Condition = JsonIgnoreCondition.WhenWritingNull)] object? Key,
        [property: JsonIgnore(Condition = JsonIgnoreCondition.WhenWritingNull)] int? MinMoves,
        [property: JsonIgnore(Condition = JsonIgnoreCondition.WhenWritingNull)] object? SymmetryKey,
        [property: JsonIgnore(Condition = JsonIgnoreCondition.WhenWritingNull)] double? Distance,
        [property: JsonIgnore(Condition = JsonIgnoreCondition.WhenWritingNull)] string? View);
}
