import 'dart:async';
import 'dart:convert';

import '../levelwright.dart';

typedef Json = Map<String, dynamic>;

Future<void> testVectors(String text) async {
  final vectors = (jsonDecode(text) as Json)..remove('format');
  Future<void> each(String section, FutureOr<void> Function(Json it) check) async {
    final cases = (vectors.remove(section) as List).cast<Json>();
    same(cases.length >= 3, true);
    for (final it in cases) {
      try {
        await check(it);
      } catch (error, stack) {
        Error.throwWithStackTrace(StateError('$section: ${jsonEncode(it)}\n$error'), stack);
      }
    }
  }

  await each('stars', (it) => same(stars(it), it['stars']));
  await each('badPlays', (it) => throws<Error>(() => stars(it), it['error'] as String));
  await each('servedDate', (it) => same(calendar(it).servedDate(it['date'] as String), it['served']));
  await each('shareCode', (it) {
    same(shareCode(it['game'] as String, it['id'] as String, (it['moves'] as List).cast()), it['code']);
  });
  await each('today', (it) {
    final offset = Duration(minutes: it['utcOffsetMinutes'] as int);
    same(calendar(it).today(now: DateTime.parse(it['now'] as String), utcOffset: offset), it['date']);
  });

  var saved = '{}';
  await each('progress', (it) {
    final (progress, all) = (Progress.fromJson(jsonDecode(saved)), packs(it));
    if (it['merge'] != null) progress.merge(it['merge']);
    if (it['record'] case {'id': final String id, 'stars': final int stars}) progress.record(all, id, stars);
    progress.rememberOpen(all);
    same(progress.totalStars, it['totalStars']);
    same(all.map(progress.starsMissing), it['starsMissing']);
    same(all.map((pack) => pack.levels.indexed.map((level) => progress.isLevelOpen(pack, level.$1))), it['levelsOpen']);
    same(progress.toJson(), it['save']);
    saved = jsonEncode(progress);
  });
  await each('saves', (it) => same(Progress.fromJson(jsonDecode(it['text'] as String)).toJson(), it['save']));
  await each('badSaves', (it) => takesNothing((progress) => progress.merge(jsonDecode(it['text'] as String))));
  await each('byNumber', (it) {
    void record(Progress to) => to.recordByNumber((name: '1', packs: packs(it)), (it['stars'] as List).cast());
    if (it['save'] == null) return takesNothing(record);
    final progress = Progress();
    record(progress);
    same(progress.toJson(), it['save']);
  });

  await each('exports', (it) async {
    final game = await load(it);
    same(game.packs.map(storedPack), it['packs']);
    same(game.releases.map((it) => {'name': it.name, 'packs': it.packs.map(storedPack)}), it['releases']);
    same(game.levels.values.map(storedEntry), it['levels']);
    for (final MapEntry(key: locale, value: names) in (it['names'] as Json).entries) {
      same(await game.names(locale), names);
    }
    for (final MapEntry(key: date, value: day) in (it['dailies'] as Json).entries) {
      same(storedEntry(await game.daily(date)), day);
    }
  });
  await each('badExports', (it) => throws<FormatException>(() => load(it), it['error'] as String));
  same(vectors.keys, <String>[]);

  final daily = Progress()..recordDaily('2027-01-01', 'q', 2);
  same([Progress.fromJson(daily.toJson()).dailyStars('2027-01-01', 'q'), daily.totalStars], [2, 0]);
}

/// Equal as JSON, but for the order of keys and members that are null.
void same(Object? found, Object? expected) {
  Object? plain(Object? value) => switch (value) {
    Map() => {
      for (final key in value.keys.toList()..sort())
        if (value[key] != null) key: plain(value[key]),
    },
    Iterable() => value.map(plain).toList(),
    _ => value,
  };
  if (jsonEncode(plain(found)) != jsonEncode(plain(expected))) throw StateError('found $found, expected $expected');
}

Future<void> throws<T extends Object>(FutureOr<void> Function() action, String words) async {
  try {
    await action();
  } on T catch (error) {
    if ('$error'.contains(words)) return;
    rethrow;
  }
  throw StateError('nothing was thrown');
}

Future<void> takesNothing(void Function(Progress progress) change) async {
  final progress = Progress()..record([], 'a', 1);
  final before = progress.toJson();
  await throws<FormatException>(() => change(progress), '');
  same(progress.toJson(), before);
}

int stars(Json it) {
  final play = it['play'] as Json;
  return StarRule.fromJson(it['rule'] as Json).stars(
    won: play['won'] as bool,
    moves: play['moves'] as int?,
    score: play['score'] as int?,
    seconds: play['seconds'] as int?,
    hints: play['hints'] as int? ?? 0,
  );
}

Calendar calendar(Json it) => Calendar.fromJson(it['calendar'] as Json);

List<Pack> packs(Json it) => [
  for (final pack in (it['packs'] as List).cast<Json>())
    (id: pack['id'] as String, starsToUnlock: pack['starsToUnlock'] as int, levels: (pack['levels'] as List).cast()),
];

Future<Game> load(Json it) => Game.load(it['game'] as String, (path) async => it['files'][path] as String);

Json storedPack(Pack pack) => {'id': pack.id, 'starsToUnlock': pack.starsToUnlock, 'levels': pack.levels};

Json? storedEntry(Entry? entry) {
  if (entry == null) return null;
  final Entry(:level, :date, :id, :seed, :difficulty, :title, :author, :board) = entry;
  final StarRule(:kind, :par, :three, :two, :thresholds) = entry.rule;
  return {
    ...{'level': level, 'date': date, 'id': id, 'seed': seed, 'difficulty': difficulty},
    ...{'title': title, 'author': author, 'board': board},
    'stars': {'kind': kind, 'par': par, 'three': three, 'two': two, 'thresholds': thresholds},
  };
}
