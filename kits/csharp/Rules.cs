// Tiles: slide the lettered tiles through the gap (.) until they are in order, with the gap last.
// A board is {"rows": ["ab", ".c"]}. A state is a `Tray`, and a move is the way that a tile slides.
using Levelwright.Kit;

new Rules<Board, Tray, Tuning>
{
    Start = Start,
    Moves = _ => ["up", "down", "left", "right"],
    Apply = Slide,
    Outcome = tray => StepsFromHome(tray) == 0 ? Outcome.Won : Outcome.Playing,

    // The rest is optional. `Rules` in LevelwrightKit.cs lists all that you can add.
    MinMoves = StepsFromHome,
    Create = Create,
    View = tray => string.Join('\n', Rows(tray)),
}.Serve();

static Tray Start(Board board)
{
    var tray = new Tray(board.Rows.Length, string.Concat(board.Rows));
    if (tray.Cells.Order().SequenceEqual(InOrder(tray.Side).Cells.Order())) return tray;
    throw new FormatException("a board is a square of the first letters, once each, and one gap");
}

static Tray? Slide(Tray tray, string move)
{
    var gap = tray.Cells.IndexOf('.');
    var row = gap / tray.Side + move switch { "up" => 1, "down" => -1, _ => 0 };
    var column = gap % tray.Side + move switch { "left" => 1, "right" => -1, _ => 0 };
    if (row < 0 || row >= tray.Side || column < 0 || column >= tray.Side) return null;
    var (cells, tile) = (tray.Cells.ToCharArray(), row * tray.Side + column);
    (cells[gap], cells[tile]) = (cells[tile], '.');
    return tray with { Cells = new string(cells) };
}

// A move brings one tile one step nearer at best, so a win takes at least this many.
static int StepsFromHome(Tray tray)
{
    var (steps, side) = (0, tray.Side);
    for (var at = 0; at < tray.Cells.Length; at++)
    {
        var home = tray.Cells[at] - 'a';
        if (home >= 0) steps += Math.Abs(at / side - home / side) + Math.Abs(at % side - home % side);
    }
    return steps;
}

static Board Create(Rng rng, Tuning tuning, int difficulty)
{
    var tray = InOrder(tuning.Side);
    for (var slide = 0; slide < tuning.Slides; slide++)
    {
        tray = Slide(tray, rng.Pick(["up", "down", "left", "right"])) ?? tray;
    }
    return new Board(Rows(tray));
}

static Tray InOrder(int side) => new(side, "abcdefghijklmnopqrstuvwx"[..(side * side - 1)] + ".");

static string[] Rows(Tray tray) => [.. tray.Cells.Chunk(tray.Side).Select(row => new string(row))];

sealed record Board(string[] Rows);

sealed record Tray(int Side, string Cells);

sealed record Tuning(int Side, int Slides);
