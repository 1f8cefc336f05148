/// Loads a Levelwright export: packs, stars, gates, progress and the daily. `levelwright export` writes this file.
///
/// It has no dependencies, and runs wherever Dart 3 does, the web included.
library;

import 'dart:convert';
import 'dart:math';
import 'dart:typed_data';

typedef _Json = Map<String, dynamic>;

/// How a level's stars are earned. Only the numbers of its own [kind] are set.
class StarRule {
  StarRule.fromJson(Map<String, dynamic> json)
    : kind = json['kind'] as String,
      par = json['par'] as int?,
      three = json['three'] as int?,
      two = json['two'] as int?,
      thresholds = (json['thresholds'] as List?)?.cast(),
      seconds = json['seconds'] as int?;

  /// `par`, `moves`, `score` or `time`.
  final String kind;
  final int? par;

  /// The most moves that earn three stars, and two.
  final int? three, two;

  /// The scores that win, that earn two stars, and that earn three.
  final List<int>? thresholds;
  final int? seconds;

  /// 0 for a loss, and 1 to 3 for a win. Undone moves do not count. Throws on a win that lacks what the rule reads.
  int stars({required bool won, int? moves, int? score, num? seconds, int hints = 0}) {
    if (!won) return 0;
    switch (this) {
      case StarRule(kind: 'par', :final par?):
        return _byMoves(moves, par, par + 2);
      case StarRule(kind: 'moves', :final three?, :final two?):
        return _byMoves(moves, three, two);
      case StarRule(kind: 'score', thresholds: [_, final two, final three]):
        final points = _measured('score', score, least: double.negativeInfinity);
        return points >= three ? 3 : (points >= two ? 2 : 1);
      case StarRule(kind: 'time', seconds: final limit?):
        final (time, helps) = (_measured('seconds', seconds), _measured('hints', hints));
        return helps == 0 && time <= limit ? 3 : (helps <= 1 && time <= 2 * limit ? 2 : 1);
    }
    throw UnsupportedError('this loader does not know the star rule "$kind"');
  }

  static int _byMoves(int? moves, int three, int two) {
    final made = _measured('moves', moves);
    return made <= three ? 3 : (made <= two ? 2 : 1);
  }

  static num _measured(String name, num? value, {num least = 0}) {
    if (value != null && value.isFinite && value >= least) return value;
    throw ArgumentError('the stars of this win depend on its `$name`, and that is $value');
  }
}

/// A level or a daily.
class Entry {
  Entry._(_Json json)
    : id = json['id'] as String,
      level = json['level'] as int?,
      date = json['date'] as String?,
      seed = json['seed'] as int?,
      difficulty = json['difficulty'] as int,
      rule = StarRule.fromJson(json['stars'] as _Json),
      title = json['title'] as String?,
      author = json['author'] as String?,
      board = json['board'];

  /// Key saves by this, never by position.
  final String id;

  /// A level's number, from 1 across all packs.
  final int? level;

  /// The date that a daily was made for.
  final String? date;
  final int? seed;
  final int difficulty;
  final StarRule rule;

  /// A hand-made level may have these.
  final String? title, author;

  /// As `jsonDecode` gives it.
  final dynamic board;
}

/// A pack as unlocking sees it: its level ids in order.
typedef Pack = ({String id, int starsToUnlock, List<String> levels});

typedef Release = ({String name, List<Pack> packs});

/// The dates that have dailies. They are written YYYY-MM-DD.
class Calendar {
  Calendar.fromJson(this._json);

  final Map<String, dynamic> _json;

  String get from => _json['from'] as String;
  String get until => _json['until'] as String;

  /// Whose midnight brings the next daily: `local` or `utc`.
  String get rollover => _json['rollover'] as String;

  /// The date whose daily a player has at [now]. Ask again when the app wakes; an unfinished daily keeps its date.
  String today({DateTime? now, Duration? utcOffset}) {
    final utc = (now ?? DateTime.now()).toUtc();
    String under(String rollover) =>
        _write(rollover == 'utc' ? utc : utc.add(utcOffset ?? utc.toLocal().timeZoneOffset));
    final date = under(rollover);
    if (_json['rolloverChange'] case {'before': final String before, 'effective': final String effective}) {
      if (date.compareTo(effective) < 0) return under(before);
    }
    return date;
  }

  /// The date whose board is served on [date]: past the end it starts over. Null before the start.
  String? servedDate(String date) {
    final (first, last, day) = (_read(from), _read(until), _read(date));
    if (first == null || last == null || day == null || day.isBefore(first)) return null;
    return _write(first.add(Duration(days: day.difference(first).inDays % (last.difference(first).inDays + 1))));
  }

  static DateTime? _read(String date) => DateTime.tryParse('${date}T00:00:00Z');

  static String _write(DateTime date) => date.toIso8601String().substring(0, 10);
}

/// A code for `levelwright triage`.
String shareCode(String game, String levelId, Iterable<String> moves) {
  final body = 'lw1.$game.$levelId.${base64Url.encode(utf8.encode(moves.join('\n'))).replaceAll('=', '')}';
  var hash = 0x811c9dc5;
  for (final unit in body.codeUnits) {
    // Times 0x01000193, in parts that are exact on the web.
    hash ^= unit;
    hash = (hash * 0x193 + (hash & 0xff) * 0x1000000) % 0x100000000;
  }
  return '$body.${_hex(hash)}';
}

/// One player's progress in one game. It is keyed by id, and no release takes anything back.
class Progress {
  Progress();

  /// Throws a [FormatException] on a save that it cannot read. Keep that save: do not write over it.
  Progress.fromJson(Object? save) {
    merge(save);
  }

  static const _saveKeys = {'format', 'stars', 'dailies', 'openPacks', 'openLevels'};
  final _levels = <String, int>{}, _dailies = <String, int>{};
  final _openPacks = <String>{}, _openLevels = <String>{};

  /// The stars that count towards gates: those of retired levels do, those of dailies do not.
  int get totalStars => _levels.values.fold(0, (total, stars) => total + stars);

  int stars(String levelId) => _levels[levelId] ?? 0;

  int dailyStars(String date, String levelId) => _dailies['$date/$levelId'] ?? 0;

  int starsMissing(Pack pack) => _openPacks.contains(pack.id) ? 0 : max(0, pack.starsToUnlock - totalStars);

  bool isPackOpen(Pack pack) => starsMissing(pack) == 0;

  bool isLevelOpen(Pack pack, int index) {
    if (index < 0 || index >= pack.levels.length) return false;
    if (_openLevels.contains(pack.levels[index]) || stars(pack.levels[index]) > 0) return true;
    return (index == 0 || stars(pack.levels[index - 1]) > 0) && isPackOpen(pack);
  }

  void record(List<Pack> packs, String levelId, int stars) {
    _keepBetter(_levels, levelId, stars);
    rememberOpen(packs);
  }

  void recordDaily(String date, String levelId, int stars) => _keepBetter(_dailies, '$date/$levelId', stars);

  /// Takes in an old save that lists stars by level number, from level 1, as [release] numbered them.
  void recordByNumber(Release release, List<int> stars) {
    final levelIds = release.packs.expand((pack) => pack.levels).take(stars.length);
    merge({
      'stars': {for (final (index, levelId) in levelIds.indexed) levelId: stars[index]},
    });
    rememberOpen(release.packs);
  }

  /// Notes what is open, so that no later release closes it. Call it after loading a save.
  void rememberOpen(List<Pack> packs) {
    for (final pack in packs.where(isPackOpen)) {
      _openPacks.add(pack.id);
      for (final (index, levelId) in pack.levels.indexed) {
        if (isLevelOpen(pack, index)) _openLevels.add(levelId);
      }
    }
  }

  /// Takes the better of each result, and all that either has open. If it throws, nothing was taken.
  void merge(Object? save) {
    final members = _checkFormat('the save', save);
    // A game may keep keys of its own beside ours, but not in place of them.
    final strays = members.keys.where((key) => !_saveKeys.contains(key));
    if (strays.isNotEmpty && !(members.containsKey('format') && members.containsKey('stars'))) {
      throw FormatException('this is not a save: it has the key `${strays.first}`');
    }
    final (levels, dailies) = (_results(members, 'stars'), _results(members, 'dailies'));
    final (packIds, levelIds) = (_ids(members, 'openPacks'), _ids(members, 'openLevels'));
    levels.forEach((levelId, stars) => _keepBetter(_levels, levelId, stars));
    dailies.forEach((day, stars) => _keepBetter(_dailies, day, stars));
    _openPacks.addAll(packIds);
    _openLevels.addAll(levelIds);
  }

  /// The save, for `jsonEncode`. Every Levelwright loader reads it.
  Map<String, Object> toJson() => {
    'format': 1,
    'stars': {..._levels},
    'dailies': {..._dailies},
    'openPacks': [..._openPacks]..sort(),
    'openLevels': [..._openLevels]..sort(),
  };

  static void _keepBetter(Map<String, int> results, String key, int stars) {
    if (stars > (results[key] ?? 0)) results[key] = min(stars, 3);
  }

  static Map<String, int> _results(_Json save, String name) {
    if (!save.containsKey(name)) return {};
    final results = save[name];
    if (results is! Map) throw FormatException("the save's `$name` is not an object of stars by id");
    return results.map((key, stars) {
      if (stars is num && const [0, 1, 2, 3].contains(stars)) return MapEntry('$key', stars.toInt());
      throw FormatException('the stars of $key are not a whole number from 0 to 3');
    });
  }

  static List<String> _ids(_Json save, String name) {
    if (!save.containsKey(name)) return [];
    final ids = save[name];
    if (ids is List && ids.every((id) => id is String)) return ids.cast();
    throw FormatException("the save's `$name` is not a list of ids");
  }
}

/// One game of an export.
class Game {
  Game._(this._listing, this._load, this._packFiles);

  /// Loads one game. [read] gives the text of a file of the export, as by `rootBundle.loadString`.
  /// Throws a [FormatException] on a file that is damaged or too new.
  static Future<Game> load(String gameId, Future<String> Function(String path) read) async {
    final manifest = _checkFormat('manifest.json', jsonDecode(await read('manifest.json')));
    final listing = _objects(manifest['games']).where((game) => game['id'] == gameId).firstOrNull;
    if (listing == null) throw FormatException('the export has no game "$gameId"');
    Future<_Json> load(String path) async {
      final text = await read(path);
      if (_sha256(utf8.encode(text.replaceAll('\r\n', '\n'))) != (manifest['sha256'] as _Json)[path]) {
        throw FormatException('$path does not match its checksum in manifest.json');
      }
      return _checkFormat(path, jsonDecode(text));
    }

    return Game._(listing, load, await Future.wait((listing['packs'] as List).cast<String>().map(load)));
  }

  final _Json _listing;
  final Future<_Json> Function(String path) _load;
  final List<_Json> _packFiles;

  late final List<Pack> packs = [
    for (final file in _packFiles)
      (
        id: file['pack'] as String,
        starsToUnlock: file['starsToUnlock'] as int,
        levels: [for (final level in _objects(file['levels'])) level['id'] as String],
      ),
  ];

  /// Every level of the packs, by id.
  late final Map<String, Entry> levels = {
    for (final level in _packFiles.expand((file) => _objects(file['levels'])).map(Entry._)) level.id: level,
  };

  late final Calendar? calendar = _listing['daily'] == null ? null : Calendar.fromJson(_listing['daily'] as _Json);

  /// The id map: every release's packs, oldest first.
  late final List<Release> releases = _wholeReleases(_objects(_listing['releases']));

  /// The packs' names in order, falling back from `pt-BR` to `pt`, to `en`, to any.
  Future<List<String>> names(String locale) async {
    final paths = _listing['names'] as _Json;
    final path = paths[locale] ?? paths[locale.split(RegExp('[-_]')).first] ?? paths['en'] ?? paths.values.firstOrNull;
    final catalog = path is String ? await _load(path) : null;
    return [for (final file in _packFiles) (catalog?[file['nameKey']] ?? file['pack']) as String];
  }

  /// The daily of a date, or null before the calendar starts.
  Future<Entry?> daily(String date) async {
    final served = calendar?.servedDate(date);
    if (served == null) return null;
    final path = ((_listing['daily'] as _Json)['years'] as _Json)[served.substring(0, 4)];
    if (path is! String) return null;
    return _objects((await _load(path))['days']).where((day) => day['date'] == served).map(Entry._).firstOrNull;
  }
}

List<_Json> _objects(Object? list) => (list as List).cast();

/// Among a release's edits, a pair `[start, count]` stands for that many items of the release before.
List<Release> _wholeReleases(List<_Json> listed) {
  List<T> items<T>(Object? list, List<T> before, T Function(Object? item) read) => [
    for (final item in list as List)
      if (item case [final int start, final int count]) ...before.skip(start).take(count) else read(item),
  ];
  final releases = <Release>[];
  for (final release in listed) {
    final packs = releases.lastOrNull?.packs ?? [];
    final levels = [for (final pack in packs) ...pack.levels];
    Pack read(Object? pack) => (
      id: (pack as _Json)['id'] as String,
      starsToUnlock: pack['starsToUnlock'] as int,
      levels: items(pack['levels'], levels, (id) => id as String),
    );
    releases.add((name: release['name'] as String, packs: items(release['packs'] ?? release['edits'], packs, read)));
  }
  return releases;
}

_Json _checkFormat(String name, Object? file) {
  if (file is! Map) throw FormatException('$name is not an object');
  if ((file['format'] ?? 1) == 1) return file.cast();
  throw FormatException('$name has format ${file['format']}, and this loader knows only 1');
}

String _hex(int word) => word.toRadixString(16).padLeft(8, '0');

/// SHA-256, which Dart's own libraries lack. Storing a sum in a [Uint32List] cuts it to 32 bits.
String _sha256(List<int> bytes) {
  final padded =
      Uint8List((bytes.length + 72) ~/ 64 * 64)
        ..setAll(0, bytes)
        ..[bytes.length] = 0x80;
  final message =
      ByteData.sublistView(padded)
        ..setUint32(padded.length - 8, bytes.length >> 29)
        ..setUint32(padded.length - 4, bytes.length * 8 % 0x100000000);
  int turn(int word, int bits) => word >> bits | (word << (32 - bits)) & 0xffffffff;
  final (hash, schedule) = (Uint32List.fromList(_shaStart), Uint32List(64));
  for (var block = 0; block < padded.length; block += 64) {
    final words = Uint32List.fromList(hash);
    for (var round = 0; round < 64; round++) {
      if (round < 16) {
        schedule[round] = message.getUint32(block + 4 * round);
      } else {
        final (x, y) = (schedule[round - 15], schedule[round - 2]);
        final spread = (turn(x, 7) ^ turn(x, 18) ^ x >> 3) + (turn(y, 17) ^ turn(y, 19) ^ y >> 10);
        schedule[round] = schedule[round - 16] + schedule[round - 7] + spread;
      }
      final [a, b, c, _, e, f, g, h] = words;
      final choice = (turn(e, 6) ^ turn(e, 11) ^ turn(e, 25)) + (g ^ e & (f ^ g));
      final majority = (turn(a, 2) ^ turn(a, 13) ^ turn(a, 22)) + (a & b ^ a & c ^ b & c);
      final sum = h + choice + _shaRounds[round] + schedule[round];
      for (var at = 7; at > 0; at--) {
        words[at] = words[at - 1];
      }
      words[4] += sum;
      words[0] = sum + majority;
    }
    for (var at = 0; at < 8; at++) {
      hash[at] += words[at];
    }
  }
  return hash.map(_hex).join();
}

const _shaStart = [0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a, 0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19];

const _shaRounds = [
  0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b, 0x59f111f1, 0x923f82a4, 0xab1c5ed5, //
  0xd807aa98, 0x12835b01, 0x243185be, 0x550c7dc3, 0x72be5d74, 0x80deb1fe, 0x9bdc06a7, 0xc19bf174,
  0xe49b69c1, 0xefbe4786, 0x0fc19dc6, 0x240ca1cc, 0x2de92c6f, 0x4a7484aa, 0x5cb0a9dc, 0x76f988da,
  0x983e5152, 0xa831c66d, 0xb00327c8, 0xbf597fc7, 0xc6e00bf3, 0xd5a79147, 0x06ca6351, 0x14292967,
  0x27b70a85, 0x2e1b2138, 0x4d2c6dfc, 0x53380d13, 0x650a7354, 0x766a0abb, 0x81c2c92e, 0x92722c85,
  0xa2bfe8a1, 0xa81a664b, 0xc24b8b70, 0xc76c51a3, 0xd192e819, 0xd6990624, 0xf40e3585, 0x106aa070,
  0x19a4c116, 0x1e376c08, 0x2748774c, 0x34b0bcb5, 0x391c0cb3, 0x4ed8aa4a, 0x5b9cca4f, 0x682e6ff3,
  0x748f82ee, 0x78a5636f, 0x84c87814, 0x8cc70208, 0x90befffa, 0xa4506ceb, 0xbef9a3f7, 0xc67178f2,
];
