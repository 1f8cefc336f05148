// Tests the loader against the vectors and the Lights Out packs of the export that the argument names.
using System.Globalization;
using System.Text.Json;
using System.Text.Json.Nodes;
using System.Text.Json.Serialization;
using Levelwright;

// Its years are counted from another start.
CultureInfo.CurrentCulture = new CultureInfo("th-TH");
var options = new JsonSerializerOptions(JsonSerializerDefaults.Web) { DefaultIgnoreCondition = JsonIgnoreCondition.WhenWritingNull };
Task<string> Read(string path) => File.ReadAllTextAsync(Path.Join(args[0], path));
var vectors = JsonNode.Parse(await Read("vectors.json")).AsObject();
var untested = vectors.Select(section => section.Key).Except(["format"]).ToHashSet();

Each("stars", it => Same(Stars(it), it["stars"]));
Each("badPlays", it => Throws<Exception>(() => Stars(it), (string)it["error"]));
Each("servedDate", it => Same(CalendarOf(it).ServedDate((string)it["date"]), it["served"]));
Each("shareCode", it => Same(ShareCode.Of((string)it["game"], (string)it["id"], it["moves"].Deserialize<string[]>()), it["code"]));
Each("today", it =>
{
    var now = it["now"].Deserialize<DateTimeOffset>().ToOffset(TimeSpan.FromMinutes((int)it["utcOffsetMinutes"]));
    Same(CalendarOf(it).Today(now), it["date"]);
});

string saved = null;
Each("progress", it =>
{
    var (progress, packs) = (new Progress(saved), PacksOf(it));
    if (it["merge"] is { } other) progress.Merge(other.ToJsonString());
    if (it["record"] is { } result) progress.Record(packs, (string)result["id"], (int)result["stars"]);
    progress.RememberOpen(packs);
    Same(progress.TotalStars, it["totalStars"]);
    Same(packs.Select(progress.StarsMissing), it["starsMissing"]);
    Same(packs.Select(pack => pack.Levels.Select((_, index) => progress.IsLevelOpen(pack, index))), it["levelsOpen"]);
    Same(Save(progress), it["save"]);
    saved = progress.ToJson();
});
Each("saves", it => Same(Save(new Progress((string)it["text"])), it["save"]));
Each("badSaves", it => TakesNothing(progress => progress.Merge((string)it["text"])));
Each("byNumber", it =>
{
    void Record(Progress progress) => progress.RecordByNumber(new Release("1", PacksOf(it)), it["stars"].Deserialize<int[]>());
    if (it["save"] == null)
    {
        TakesNothing(Record);
        return;
    }
    var progress = new Progress();
    Record(progress);
    Same(Save(progress), it["save"]);
});

Each("exports", it =>
{
    var game = Load(it);
    Same(game.Packs, it["packs"]);
    Same(game.Releases, it["releases"]);
    Same(game.Levels.Values.Select(AsStored), it["levels"]);
    foreach (var (locale, names) in it["names"].AsObject()) Same(game.NamesAsync(locale).Result, names);
    foreach (var (date, day) in it["dailies"].AsObject()) Same(AsStored(game.DailyAsync(date).Result), day);
});
Each("badExports", it => Throws<FormatException>(() => Load(it), (string)it["error"]));
Same(untested, new JsonArray());

var lightsOut = await Game.LoadAsync("lights-out", Read);
Same(new[] { lightsOut.Levels.Count, lightsOut.Packs[2].StarsToUnlock }, new JsonArray(90, 90));
Same((await lightsOut.DailyAsync("2029-01-01")).Date, lightsOut.Calendar.From);

var daily = new Progress();
daily.RecordDaily("2027-01-01", "q", 2);
Same(new[] { new Progress(daily.ToJson()).DailyStars("2027-01-01", "q"), daily.TotalStars }, new JsonArray(2, 0));
Throws<FormatException>(() => _ = new Progress(new string('[', 100_000)), "nested");
Console.WriteLine("The C# loader passes.");

void Each(string section, Action<JsonNode> check)
{
    var cases = vectors[section].AsArray();
    Same(cases.Count >= 3 && untested.Remove(section), true);
    foreach (var it in cases)
    {
        try { check(it); }
        catch (Exception cause) { throw new InvalidOperationException($"{section}: {it.ToJsonString()}", cause); }
    }
}

void Same(object found, JsonNode expected)
{
    var json = JsonSerializer.SerializeToNode(found, options);
    if (!JsonNode.DeepEquals(json, expected)) throw new InvalidOperationException($"found {json}, expected {expected}");
}

static void Throws<T>(Action action, string words) where T : Exception
{
    try { action(); }
    catch (T error) when (error.Message.Contains(words)) { return; }
    throw new InvalidOperationException("nothing was thrown");
}

void TakesNothing(Action<Progress> change)
{
    var progress = new Progress("""{"stars":{"a":1}}""");
    var before = Save(progress);
    Throws<FormatException>(() => change(progress), "");
    Same(Save(progress), before);
}

int Stars(JsonNode it) => StarRule.FromJson(it["rule"].ToJsonString()).Stars(it["play"].Deserialize<Play>(options));

static DailyCalendar CalendarOf(JsonNode it) => DailyCalendar.FromJson(it["calendar"].ToJsonString());

static JsonNode Save(Progress progress) => JsonNode.Parse(progress.ToJson());

static List<Pack> PacksOf(JsonNode it) =>
    [.. it["packs"].AsArray().Select(pack => new Pack((string)pack["id"], (int)pack["starsToUnlock"], pack["levels"].Deserialize<string[]>()))];

static Game Load(JsonNode it) =>
    Game.LoadAsync((string)it["game"], path => Task.FromResult((string)it["files"][path])).GetAwaiter().GetResult();

JsonNode AsStored(Entry it)
{
    if (it == null) return null;
    var stored = new { it.Level, it.Date, it.Id, it.Difficulty, Stars = it.Rule, it.Title, it.Author, Board = JsonNode.Parse(it.BoardJson) };
    var json = JsonSerializer.SerializeToNode(stored, options);
    json["seed"] = it.Seed;
    return json;
}
