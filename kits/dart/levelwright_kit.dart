/// The Levelwright rules kit for Dart 3: give your rules to [serve], and it speaks the protocol.
///
/// It has no dependencies. MIT OR Apache-2.0.
library;

import 'dart:async';
import 'dart:convert';
import 'dart:io';

enum Outcome { playing, won, lost }

/// The knobs of the plan's tuning row.
typedef Tuning = Map<String, dynamic>;

/// Levelwright's seeded stream, sfc32, which gives the same draws in every kit and in Rust.
class Rng {
  Rng(int seed) : _a = _mix(seed, 1), _b = _mix(seed, 2), _c = _mix(seed, 3), _d = _mix(seed, 4) {
    for (var round = 0; round < 12; round++) {
      next();
    }
  }

  static const _word = 0xffffffff;
  int _a, _b, _c, _d;

  static int _mix(int seed, int k) {
    var word = (seed + k * 0x9e3779b9) & _word;
    word = ((word ^ word >> 16) * 0x85ebca6b) & _word;
    word = ((word ^ word >> 13) * 0xc2b2ae35) & _word;
    return word ^ word >> 16;
  }

  /// The next 32 bits.
  int next() {
    final output = (_a + _b + _d) & _word;
    _a = _b ^ _b >> 9;
    _b = _c * 9 & _word;
    _c = ((_c << 21 | _c >> 11) + output) & _word;
    _d = (_d + 1) & _word;
    return output;
  }

  /// A whole number from 0 to [n] - 1, with no bias.
  int below(int n) {
    if (n < 1 || n > _word) throw RangeError('cannot draw a number below $n');
    while (true) {
      final output = next();
      if (output - output % n <= _word + 1 - n) return output % n;
    }
  }

  T pick<T>(List<T> items) => items[below(items.length)];

  void shuffle<T>(List<T> items) {
    for (var at = items.length - 1; at > 0; at--) {
      final other = below(at + 1);
      final item = items[at];
      items[at] = items[other];
      items[other] = item;
    }
  }
}

/// Answers Levelwright until its input ends. Meanwhile, what the rules print goes to standard error.
///
/// Boards and states are written by `jsonEncode`, so a class needs a `toJson`. Anything but a string, a number or
/// untyped JSON also needs [boardFromJson] or [stateFromJson].
///
/// * [start]: the first position. Throw to refuse a malformed board.
/// * [moves]: the moves to try, each as one line of text.
/// * [apply]: a new state, or null if the move cannot be played.
/// * [key]: the state less a move counter.
/// * [minMoves]: a win takes at least so many more moves. Proofs trust it.
/// * [symmetryKey]: equal where only like pieces are swapped. Proofs trust it.
/// * [distance]: lower looks closer to a win.
/// * [view]: rows of characters, for the guide and the play page.
/// * [describe]: text for goldens and reports. The default is [view].
/// * [create]: a board, or null to skip the seed.
/// * [mutate]: a slightly different board, or null.
/// * [boardAt]: the board that starts at this position.
/// * [canonical]: equal for boards that are the same puzzle.
/// * [identity]: the board less what is not the puzzle.
/// * [solve]: a winning line from your own solver, or null.
/// * [measure]: whole numbers about a winning line, by name.
/// * [parse]: the board of one level of a text file.
/// * [simpler]: the board less one piece each.
Future<void> serve<Board extends Object, State extends Object>({
  required State Function(Board board) start,
  required Iterable<String> Function(State state) moves,
  required State? Function(State state, String move) apply,
  required Outcome Function(State state) outcome,
  int Function(State state)? score,
  Object Function(State state)? key,
  int Function(State state)? minMoves,
  Object Function(State state)? symmetryKey,
  num Function(State state)? distance,
  String Function(State state)? view,
  String Function(State state)? describe,
  Board? Function(Rng rng, Tuning tuning, int difficulty)? create,
  Board? Function(Board board, Rng rng, Tuning tuning)? mutate,
  Board? Function(Board board, State state)? boardAt,
  String Function(Board board)? canonical,
  Object Function(Board board)? identity,
  List<String>? Function(Board board)? solve,
  Map<String, int> Function(Board board, List<String> moves)? measure,
  Board Function(String text)? parse,
  Iterable<({String name, Board board})> Function(Board board)? simpler,
  Board Function(dynamic json)? boardFromJson,
  State Function(dynamic json)? stateFromJson,
}) {
  final hints = {'minMoves': minMoves, 'symmetryKey': symmetryKey, 'distance': distance, 'view': view};
  final picture = describe ?? view;
  final toBoard = boardFromJson ?? (json) => _cast<Board>(json, 'boardFromJson');
  final toState = stateFromJson ?? (json) => _cast<State>(json, 'stateFromJson');
  Board board(_Params params) => toBoard(params['board']);
  List<String> line(_Params params) => List.from(params['moves'] as List);
  Rng rng(_Params params) => Rng(params['seed'] as int);

  Map<String, Object?> node(State state, [String? move]) => {
    'move': move,
    'state': state,
    'outcome': outcome(state).name,
    if (score != null) 'score': score(state),
    if (key != null) 'key': key(state),
    if (minMoves != null) 'minMoves': minMoves(state),
    if (symmetryKey != null) 'symmetryKey': symmetryKey(state),
    if (distance != null) 'distance': distance(state),
    if (view != null) 'view': view(state),
  };

  List<List<Map<String, Object?>>> expand(List<State> states) {
    final before = jsonEncode(states);
    final families = [
      for (final state in states)
        [
          for (final move in moves(state))
            if (apply(state, move) case final after?) node(after, move),
        ],
    ];
    if (before == jsonEncode(states)) return families;
    throw StateError('the rules changed the state that they were given; in `apply`, change a copy');
  }

  // A position and those one move on, as text in a fixed order.
  String prospects(State state) {
    final nodes = [node(state)];
    if (outcome(state) == Outcome.playing) nodes.addAll(expand([state]).single);
    final texts = nodes.map((it) => jsonEncode([it['move'], it['state'], it['outcome'], it['score']])).toList();
    return (texts..sort()).join();
  }

  // Search sees only what JSON keeps, so a state that plays otherwise after a round trip would get a false par.
  void checkRoundTrip(State state) {
    final copy = toState(jsonDecode(jsonEncode(state)));
    if (state is String && state == copy) return;
    if (prospects(state) == prospects(copy)) return;
    throw StateError(
      'the state loses something through JSON, and then plays differently; '
      'keep every field in `toJson` and `stateFromJson`, and write sets in sorted order',
    );
  }

  ({State state, int? illegalAt}) play(_Params params, [void Function(State state)? check]) {
    var state = start(board(params));
    check?.call(state);
    for (final (at, move) in line(params).indexed) {
      final after = outcome(state) == Outcome.playing && moves(state).contains(move) ? apply(state, move) : null;
      if (after == null) return (state: state, illegalAt: at);
      state = after;
      check?.call(state);
    }
    return (state: state, illegalAt: null);
  }

  final methods = <String, Object? Function(_Params)>{
    'start': (params) => node(start(board(params))),
    'expand': (params) => expand((params['states'] as List).map(toState).toList()),
    'replay': (params) {
      final (:state, :illegalAt) = play(params, checkRoundTrip);
      return {'outcome': outcome(state).name, 'score': score?.call(state), 'illegalAt': illegalAt};
    },
    if (picture != null) 'describe': (params) => picture(play(params).state),
    if (create != null)
      'create': (params) => create(rng(params), params['tuning'] as Tuning, params['difficulty'] as int),
    if (mutate != null) 'mutate': (params) => mutate(board(params), rng(params), params['tuning'] as Tuning),
    if (boardAt != null) 'boardAt': (params) => boardAt(board(params), toState(params['state'])),
    if (canonical != null) 'canonical': (params) => canonical(board(params)),
    if (identity != null) 'identity': (params) => identity(board(params)),
    if (solve != null)
      'solve': (params) {
        final moves = solve(board(params));
        return moves == null ? null : {'moves': moves};
      },
    if (measure != null) 'measure': (params) => measure(board(params), line(params)),
    if (parse != null) 'parse': (params) => parse(params['text'] as String),
    if (simpler != null)
      'simpler':
          (params) => [
            for (final less in simpler(board(params))) {'name': less.name, 'board': less.board},
          ],
  };
  hints.removeWhere((_, hint) => hint == null);
  methods['hello'] = (_) => {'protocol': 1, 'methods': methods.keys.toList(), 'fields': hints.keys.toList()};

  final (pipe, log) = (stdout, stderr);
  return runZoned(
    () => IOOverrides.runZoned(() => _answer(methods, pipe), stdout: () => log),
    zoneSpecification: ZoneSpecification(print: (_, __, ___, line) => log.writeln(line)),
  );
}

typedef _Params = Map<String, dynamic>;

T _cast<T>(Object? json, String fix) =>
    json is T
        ? json
        : throw FormatException('JSON is not read as $T; give `$fix`, or name the types in `serve<Board, State>`');

Future<void> _answer(Map<String, Object? Function(_Params)> methods, Stdout pipe) async {
  final encoder = JsonUtf8Encoder();
  await for (final line in stdin.transform(utf8.decoder).transform(const LineSplitter())) {
    final request = jsonDecode(line) as _Params;
    final reply = {'jsonrpc': '2.0', 'id': request['id']};
    try {
      final method = methods[request['method']] ?? (throw UnsupportedError('the rules have no `${request['method']}`'));
      pipe.add(encoder.convert({...reply, 'result': method(request['params'] as _Params)}));
    } catch (error, stack) {
      final failure = {'code': -32000, 'message': _report(error, stack)};
      pipe.add(encoder.convert({...reply, 'error': failure}));
    }
    pipe.add(const [0x0a]);
  }
}

/// `jsonEncode` blames the outermost object, and keeps what went wrong inside its `toJson` as the cause.
String _explain(Object error) {
  if (error is! JsonUnsupportedObjectError) return '$error';
  if (error.cause case final JsonUnsupportedObjectError inner) return _explain(inner);
  if (error.unsupportedObject is Set) return 'JSON cannot hold a Set; in `toJson`, write it as a sorted list';
  return '$error; give it a `toJson`';
}

/// A message that starts with the rules' own line, and ends with what called that.
String _report(Object error, StackTrace stack) {
  final frames = RegExp(r'\((?:file|package):.*?([^/]+\.dart:\d+)').allMatches('$stack');
  final places = frames.map((frame) => frame[1]!).where((place) => !place.startsWith('levelwright_kit'));
  final message = [_explain(error), ...places.skip(1).take(4)].join('\ncalled from ');
  return places.isEmpty ? message : '${places.first}: $message';
}
