// Loads a Levelwright export: packs, stars, gates, progress and the daily. `levelwright export` writes this file.
// It has no dependencies, and keeps to what Unity has: C# 9 and .NET Standard, with no reflection and no threads.
#nullable enable

using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Security.Cryptography;
using System.Text;
using System.Text.RegularExpressions;
using System.Threading.Tasks;

namespace Levelwright
{
    /// <summary>What a player did. Undone moves do not count. A win needs what its rule reads.</summary>
    public sealed class Play
    {
        public bool Won { get; set; }
        public int? Moves { get; set; }
        public int? Score { get; set; }
        public double? Seconds { get; set; }
        public int Hints { get; set; }
    }

    /// <summary>How a level's stars are earned. Only the numbers of its own kind are set.</summary>
    public sealed class StarRule
    {
        internal StarRule(Json json)
        {
            Kind = json["kind"].Text;
            Par = json.Find("par")?.Whole;
            Three = json.Find("three")?.Whole;
            Two = json.Find("two")?.Whole;
            Thresholds = json.Find("thresholds")?.Items.Select(item => item.Whole).ToList();
            Seconds = json.Find("seconds")?.Number;
        }

        /// <summary>"par", "moves", "score" or "time".</summary>
        public string Kind { get; }
        public int? Par { get; }
        /// <summary>The most moves that earn three stars.</summary>
        public int? Three { get; }
        /// <summary>The most moves that earn two stars.</summary>
        public int? Two { get; }
        /// <summary>The scores that win, that earn two stars, and that earn three.</summary>
        public IReadOnlyList<int>? Thresholds { get; }
        public double? Seconds { get; }

        public static StarRule FromJson(string json) => new StarRule(Json.Parse("the star rule", json));

        /// <summary>0 for a loss, and 1 to 3 for a win. Throws on a win that lacks what the rule reads.</summary>
        public int Stars(Play play)
        {
            if (!play.Won) return 0;
            switch (Kind)
            {
                case "par":
                case "moves":
                    var moves = Measured("moves", play.Moves, 0);
                    return moves <= (Par ?? Three) ? 3 : moves <= (Par + 2 ?? Two) ? 2 : 1;
                case "score":
                    var score = Measured("score", play.Score, int.MinValue);
                    return score >= Thresholds?[2] ? 3 : score >= Thresholds?[1] ? 2 : 1;
                case "time":
                    var (seconds, hints) = (Measured("seconds", play.Seconds, 0), Measured("hints", play.Hints, 0));
                    return hints == 0 && seconds <= Seconds ? 3 : hints <= 1 && seconds <= 2 * Seconds ? 2 : 1;
                default:
                    throw new NotSupportedException($"this loader does not know the star rule \"{Kind}\"");
            }
        }

        private static double Measured(string name, double? value, double least)
        {
            if (value is double number && number >= least && !double.IsInfinity(number)) return number;
            throw new ArgumentException($"the stars of this win depend on its `{name}`, which is missing or out of range");
        }
    }

    /// <summary>A level or a daily.</summary>
    public sealed class Entry
    {
        internal Entry(Json json)
        {
            Id = json["id"].Text;
            Level = json.Find("level")?.Whole;
            Date = json.Find("date")?.Text;
            Seed = (uint?)json.Find("seed")?.Number;
            Difficulty = json["difficulty"].Whole;
            Rule = new StarRule(json["stars"]);
            Title = json.Find("title")?.Text;
            Author = json.Find("author")?.Text;
            BoardJson = json["board"].Source;
        }

        /// <summary>Key saves by this, never by position.</summary>
        public string Id { get; }
        /// <summary>A level's number, from 1 across all packs.</summary>
        public int? Level { get; }
        /// <summary>The date that a daily was made for.</summary>
        public string? Date { get; }
        public uint? Seed { get; }
        public int Difficulty { get; }
        public StarRule Rule { get; }
        /// <summary>A hand-made level may have a title and an author. Show them as plain text, never as rich text.</summary>
        public string? Title { get; }
        public string? Author { get; }
        /// <summary>The board, for JsonUtility, System.Text.Json or whichever reader your game has.</summary>
        public string BoardJson { get; }
    }

    /// <summary>A pack as unlocking sees it: its level ids in order.</summary>
    public sealed class Pack
    {
        public Pack(string id, int starsToUnlock, IEnumerable<string> levels) =>
            (Id, StarsToUnlock, Levels) = (id, starsToUnlock, levels.ToList());

        public string Id { get; }
        public int StarsToUnlock { get; }
        public IReadOnlyList<string> Levels { get; }
    }

    public sealed class Release
    {
        public Release(string name, IEnumerable<Pack> packs) => (Name, Packs) = (name, packs.ToList());

        public string Name { get; }
        public IReadOnlyList<Pack> Packs { get; }
    }

    /// <summary>The dates that have dailies. They are written YYYY-MM-DD.</summary>
    public sealed class DailyCalendar
    {
        private const string Iso = "yyyy-MM-dd";
        private readonly Json json;

        internal DailyCalendar(Json json) => this.json = json;

        public string From => json["from"].Text;
        public string Until => json["until"].Text;
        /// <summary>Whose midnight brings the next daily: "local" or "utc".</summary>
        public string Rollover => json["rollover"].Text;

        public static DailyCalendar FromJson(string json) => new DailyCalendar(Json.Parse("the calendar", json));

        /// <summary>The date whose daily a player has. Ask again when the app wakes; an unfinished daily keeps its date.</summary>
        public string Today(DateTimeOffset? now = null)
        {
            var moment = now ?? DateTimeOffset.Now;
            string Under(string rollover) => Written(rollover == "utc" ? moment.UtcDateTime : moment.DateTime);
            var (date, change) = (Under(Rollover), json.Find("rolloverChange"));
            if (change == null || string.CompareOrdinal(date, change["effective"].Text) >= 0) return date;
            return Under(change["before"].Text);
        }

        /// <summary>The date whose board is served on this one: past the end it starts over. Null before the start.</summary>
        public string? ServedDate(string date)
        {
            var (from, until, day) = (Read(From), Read(Until), Read(date));
            if (from == null || until == null || day == null || day < from) return null;
            return Written(from.Value.AddDays((day - from).Value.Days % ((until - from).Value.Days + 1)));
        }

        // The device's own culture may count years by another calendar.
        private static string Written(DateTime date) => date.ToString(Iso, CultureInfo.InvariantCulture);

        private static DateTime? Read(string date) =>
            DateTime.TryParseExact(date, Iso, CultureInfo.InvariantCulture, DateTimeStyles.None, out var day) ? day : (DateTime?)null;
    }

    public static class ShareCode
    {
        /// <summary>A code for <c>levelwright triage</c>.</summary>
        public static string Of(string game, string levelId, IEnumerable<string> moves)
        {
            var encoded = Convert.ToBase64String(Encoding.UTF8.GetBytes(string.Join("\n", moves)));
            var body = $"lw1.{game}.{levelId}.{encoded.Replace('+', '-').Replace('/', '_').TrimEnd('=')}";
            var hash = 0x811C9DC5;
            foreach (var unit in body) hash = unchecked((hash ^ unit) * 0x01000193);
            return $"{body}.{hash:x8}";
        }
    }

    /// <summary>One player's progress in one game. It is keyed by id, and no release takes anything back.</summary>
    public sealed class Progress
    {
        private static readonly string[] SaveKeys = { "format", "stars", "dailies", "openPacks", "openLevels" };
        private readonly Dictionary<string, int> levels = new Dictionary<string, int>();
        private readonly Dictionary<string, int> dailies = new Dictionary<string, int>();
        private readonly HashSet<string> openPacks = new HashSet<string>();
        private readonly HashSet<string> openLevels = new HashSet<string>();

        /// <summary>Throws a FormatException on a save that it cannot read. Keep that save: do not write over it.</summary>
        public Progress(string? save = null)
        {
            if (save != null) Merge(save);
        }

        /// <summary>The stars that count towards gates: those of retired levels do, those of dailies do not.</summary>
        public int TotalStars => levels.Values.Sum();

        public int Stars(string levelId) => Best(levels, levelId);

        public int DailyStars(string date, string levelId) => Best(dailies, $"{date}/{levelId}");

        public int StarsMissing(Pack pack) => openPacks.Contains(pack.Id) ? 0 : Math.Max(0, pack.StarsToUnlock - TotalStars);

        public bool IsPackOpen(Pack pack) => StarsMissing(pack) == 0;

        public bool IsLevelOpen(Pack pack, int index)
        {
            if (index < 0 || index >= pack.Levels.Count) return false;
            if (openLevels.Contains(pack.Levels[index]) || Stars(pack.Levels[index]) > 0) return true;
            return (index == 0 || Stars(pack.Levels[index - 1]) > 0) && IsPackOpen(pack);
        }

        public void Record(IEnumerable<Pack> packs, string levelId, int stars)
        {
            KeepBetter(levels, levelId, stars);
            RememberOpen(packs);
        }

        public void RecordDaily(string date, string levelId, int stars) => KeepBetter(dailies, $"{date}/{levelId}", stars);

        /// <summary>Takes in an old save that lists stars by level number, from level 1, as that release numbered them.</summary>
        public void RecordByNumber(Release release, IEnumerable<int> stars)
        {
            var results = release.Packs.SelectMany(pack => pack.Levels).Zip(stars, (id, count) => (id, Checked(id, count)));
            foreach (var (id, count) in results.ToList()) KeepBetter(levels, id, count);
            RememberOpen(release.Packs);
        }

        /// <summary>Notes what is open, so that no later release closes it. Call it after loading a save.</summary>
        public void RememberOpen(IEnumerable<Pack> packs)
        {
            foreach (var pack in packs.Where(IsPackOpen))
            {
                openPacks.Add(pack.Id);
                openLevels.UnionWith(pack.Levels.Where((_, index) => IsLevelOpen(pack, index)).ToList());
            }
        }

        /// <summary>Takes the better of each result, and all that either has open. If it throws, nothing was taken.</summary>
        public void Merge(string save)
        {
            var members = Json.ParseFile("the save", save).Members;
            // A game may keep keys of its own beside ours, but not in place of them.
            var stray = members.Keys.Except(SaveKeys).FirstOrDefault();
            if (stray != null && !(members.ContainsKey("format") && members.ContainsKey("stars")))
            {
                throw new FormatException($"this is not a save: it has the key `{stray}`");
            }
            List<(string, int)> Results(string key) => members.TryGetValue(key, out var results)
                ? results.Members.Select(it => (it.Key, Checked(it.Key, it.Value.Whole))).ToList()
                : new List<(string, int)>();
            List<string> Ids(string key) =>
                members.TryGetValue(key, out var ids) ? ids.Items.Select(id => id.Text).ToList() : new List<string>();
            var (stars, days, packIds, levelIds) = (Results("stars"), Results("dailies"), Ids("openPacks"), Ids("openLevels"));
            foreach (var (id, count) in stars) KeepBetter(levels, id, count);
            foreach (var (day, count) in days) KeepBetter(dailies, day, count);
            openPacks.UnionWith(packIds);
            openLevels.UnionWith(levelIds);
        }

        /// <summary>The save. Every Levelwright loader reads it.</summary>
        public string ToJson()
        {
            static string Results(Dictionary<string, int> results) =>
                "{" + string.Join(",", results.Select(it => $"{Json.Quoted(it.Key)}:{it.Value}")) + "}";
            static string Ids(HashSet<string> ids) =>
                "[" + string.Join(",", ids.OrderBy(id => id, StringComparer.Ordinal).Select(Json.Quoted)) + "]";
            return $"{{\"format\":1,\"stars\":{Results(levels)},\"dailies\":{Results(dailies)},"
                + $"\"openPacks\":{Ids(openPacks)},\"openLevels\":{Ids(openLevels)}}}";
        }

        private static int Best(Dictionary<string, int> results, string key) => results.TryGetValue(key, out var stars) ? stars : 0;

        private static void KeepBetter(Dictionary<string, int> results, string key, int stars)
        {
            if (stars > Best(results, key)) results[key] = Math.Min(stars, 3);
        }

        private static int Checked(string key, int stars) =>
            stars >= 0 && stars <= 3 ? stars : throw new FormatException($"the stars of {key} are not from 0 to 3");
    }

    /// <summary>One game of an export.</summary>
    public sealed class Game
    {
        private readonly Json listing;
        private readonly Func<string, Task<Json>> load;
        private readonly List<Json> packFiles;

        private Game(Json listing, Func<string, Task<Json>> load, List<Json> packFiles)
        {
            (this.listing, this.load, this.packFiles) = (listing, load, packFiles);
            var (packs, levels) = (new List<Pack>(), new Dictionary<string, Entry>());
            foreach (var file in packFiles)
            {
                var entries = file["levels"].Items.Select(level => new Entry(level)).ToList();
                foreach (var entry in entries) levels[entry.Id] = entry;
                packs.Add(new Pack(file["pack"].Text, file["starsToUnlock"].Whole, entries.Select(entry => entry.Id)));
            }
            (Packs, Levels, Releases) = (packs, levels, WholeReleases(listing["releases"]));
            Calendar = listing.Find("daily") is Json daily ? new DailyCalendar(daily) : null;
        }

        public IReadOnlyList<Pack> Packs { get; }
        /// <summary>Every level of the packs, by id.</summary>
        public IReadOnlyDictionary<string, Entry> Levels { get; }
        public DailyCalendar? Calendar { get; }
        /// <summary>The id map: every release's packs, oldest first.</summary>
        public IReadOnlyList<Release> Releases { get; }

        /// <summary>
        /// Loads one game. <paramref name="read"/> gives the text of a file of the export, and is called on the caller's
        /// context. Throws a FormatException on a file that is damaged or too new.
        /// </summary>
        public static async Task<Game> LoadAsync(string gameId, Func<string, Task<string>> read)
        {
            var manifest = Json.ParseFile("manifest.json", await read("manifest.json"));
            var listing = manifest["games"].Items.FirstOrDefault(game => game["id"].Text == gameId)
                ?? throw new FormatException($"the export has no game \"{gameId}\"");
            async Task<Json> Load(string path)
            {
                var text = await read(path);
                if (Checksum(text) == manifest["sha256"].Find(path)?.Text) return Json.ParseFile(path, text);
                throw new FormatException($"{path} does not match its checksum in manifest.json");
            }
            var packFiles = new List<Json>();
            foreach (var path in listing["packs"].Items) packFiles.Add(await Load(path.Text));
            return new Game(listing, Load, packFiles);
        }

        /// <summary>The packs' names in order, falling back from pt-BR to pt, to en, to any.</summary>
        public async Task<IReadOnlyList<string>> NamesAsync(string locale)
        {
            var paths = listing["names"];
            var path = paths.Find(locale) ?? paths.Find(locale.Split('-', '_')[0]) ?? paths.Find("en")
                ?? paths.Members.Values.FirstOrDefault();
            var catalog = path == null ? null : await load(path.Text);
            return packFiles.Select(file => (catalog?.Find(file["nameKey"].Text) ?? file["pack"]).Text).ToList();
        }

        /// <summary>The daily of a date, or null before the calendar starts.</summary>
        public async Task<Entry?> DailyAsync(string date)
        {
            var served = Calendar?.ServedDate(date);
            var path = served == null ? null : listing["daily"]["years"].Find(served.Remove(4));
            if (path == null) return null;
            var day = (await load(path.Text))["days"].Items.FirstOrDefault(it => it["date"].Text == served);
            return day == null ? null : new Entry(day);
        }

        private static string Checksum(string text)
        {
            using var sha = SHA256.Create();
            var digest = sha.ComputeHash(Encoding.UTF8.GetBytes(text.Replace("\r\n", "\n")));
            return string.Concat(digest.Select(part => part.ToString("x2", CultureInfo.InvariantCulture)));
        }

        // Among a release's edits, a pair [start, count] stands for that many items of the release before.
        private static List<Release> WholeReleases(Json listed)
        {
            static IEnumerable<T> Items<T>(Json list, IReadOnlyList<T> before, Func<Json, T> read) => list.Items.SelectMany(
                item => item.IsList ? before.Skip(item.Items[0].Whole).Take(item.Items[1].Whole) : new[] { read(item) });
            var releases = new List<Release>();
            foreach (var release in listed.Items)
            {
                var packs = releases.LastOrDefault()?.Packs ?? new List<Pack>();
                var levels = packs.SelectMany(pack => pack.Levels).ToList();
                Pack Read(Json pack) =>
                    new Pack(pack["id"].Text, pack["starsToUnlock"].Whole, Items(pack["levels"], levels, id => id.Text));
                releases.Add(new Release(release["name"].Text, Items(release.Find("packs") ?? release["edits"], packs, Read)));
            }
            return releases;
        }
    }

    /// <summary>A JSON value, which .NET Standard has no reader for. A wrong shape is a FormatException.</summary>
    internal sealed class Json
    {
        private const int MostDepth = 256;
        private const string Escapes = "\"\\/bfnrt", Escaped = "\"\\/\b\f\n\r\t";
        private static readonly Regex Word = new Regex(@"\G(true|false|null|-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][-+]?[0-9]+)?)");
        private readonly string name, text;
        private readonly int start, end;
        private readonly object? value;

        // Reads the value at `at`, and moves past it and the space after it.
        private Json(string name, string text, ref int at, int depth)
        {
            (this.name, this.text) = (name, text);
            SkipSpace(ref at);
            start = at;
            if (depth > MostDepth) throw Wrong(at, $"is nested more than {MostDepth} deep");
            if (Take('{', ref at))
            {
                var members = new Dictionary<string, Json>();
                while (HasMore('}', members.Count, ref at))
                {
                    var key = new Json(name, text, ref at, depth + 1).Text;
                    if (!Take(':', ref at)) throw Wrong(at, "is not JSON");
                    members[key] = new Json(name, text, ref at, depth + 1);
                }
                value = members;
            }
            else if (Take('[', ref at))
            {
                var items = new List<Json>();
                while (HasMore(']', items.Count, ref at)) items.Add(new Json(name, text, ref at, depth + 1));
                value = items;
            }
            else
            {
                value = Take('"', ref at) ? RestOfString(ref at) : ReadWord(ref at);
            }
            end = at;
            SkipSpace(ref at);
        }

        public string Source => text.Substring(start, end - start);
        public bool IsList => value is List<Json>;
        public Dictionary<string, Json> Members => value as Dictionary<string, Json> ?? throw Wrong(start, "needs an object");
        public List<Json> Items => value as List<Json> ?? throw Wrong(start, "needs a list");
        public string Text => value as string ?? throw Wrong(start, "needs a string");
        public double Number => value as double? ?? throw Wrong(start, "needs a number");
        public int Whole => Number % 1 == 0 && Number >= int.MinValue && Number <= int.MaxValue
            ? (int)Number
            : throw Wrong(start, "needs a whole number");

        public Json this[string key] => Members.TryGetValue(key, out var member) ? member : throw Wrong(start, $"needs `{key}`");

        /// <summary>A member that is there and is not null.</summary>
        public Json? Find(string key) => Members.TryGetValue(key, out var member) && member.value != null ? member : null;

        public static Json Parse(string name, string text)
        {
            var at = 0;
            var json = new Json(name, text, ref at, 0);
            return at == text.Length ? json : throw json.Wrong(at, "is not JSON");
        }

        public static Json ParseFile(string name, string text)
        {
            var file = Parse(name, text);
            var format = file.Find("format");
            if (format == null || format.value is 1.0) return file;
            throw new FormatException($"{name} has format {format.Source}, and this loader knows only 1");
        }

        public static string Quoted(string text) =>
            "\"" + string.Concat(text.Select(unit => unit < ' ' || unit == '"' || unit == '\\' ? $"\\u{(int)unit:x4}" : $"{unit}")) + "\"";

        private FormatException Wrong(int at, string what) => new FormatException($"{name} {what} at character {at + 1}");

        private void SkipSpace(ref int at)
        {
            while (at < text.Length && text[at] is ' ' or '\t' or '\r' or '\n') at++;
        }

        private bool Take(char mark, ref int at)
        {
            if (at == text.Length || text[at] != mark) return false;
            at++;
            return true;
        }

        private bool HasMore(char close, int count, ref int at)
        {
            SkipSpace(ref at);
            if (Take(close, ref at)) return false;
            return count == 0 || Take(',', ref at) ? true : throw Wrong(at, "is not JSON");
        }

        private object? ReadWord(ref int at)
        {
            var word = Word.Match(text, at).Value;
            at += word.Length;
            if (word == "null") return null;
            if (word == "true" || word == "false") return word == "true";
            if (double.TryParse(word, NumberStyles.Float, CultureInfo.InvariantCulture, out var number)) return number;
            throw Wrong(at, "is not JSON");
        }

        private string RestOfString(ref int at)
        {
            var units = new StringBuilder();
            while (!Take('"', ref at))
            {
                var isEscape = Take('\\', ref at);
                if (at == text.Length || text[at] < ' ') throw Wrong(at, "is not JSON");
                var unit = text[at++];
                if (!isEscape) units.Append(unit);
                else if (Escapes.IndexOf(unit) is var escape and >= 0) units.Append(Escaped[escape]);
                else if (unit == 'u' && at + 4 <= text.Length && text.Substring(at, 4).All(Uri.IsHexDigit))
                {
                    units.Append((char)Convert.ToUInt16(text.Substring(at, 4), 16));
                    at += 4;
                }
                else throw Wrong(at, "is not JSON");
            }
            return units.ToString();
        }
    }
}
