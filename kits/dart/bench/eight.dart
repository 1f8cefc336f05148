// The game of bench/kits.py. Given a board, it searches that by itself.
import '../levelwright_kit.dart';

const steps = {'up': -3, 'down': 3, 'left': -1, 'right': 1};

String? apply(String state, String move) {
  final gap = state.indexOf('.');
  final tile = gap + steps[move]!;
  if (tile < 0 || tile > 8 || (tile ~/ 3 != gap ~/ 3 && tile % 3 != gap % 3)) return null;
  return state.replaceRange(gap, gap + 1, state[tile]).replaceRange(tile, tile + 1, '.');
}

Outcome outcome(String state) => state == '12345678.' ? Outcome.won : Outcome.playing;

Future<void> main(List<String> boards) async {
  if (boards.isEmpty) {
    return serve<String, String>(start: (board) => board, moves: (_) => steps.keys, apply: apply, outcome: outcome);
  }
  final (queue, cameFrom) = ([boards[0]], <String, (String, String)?>{boards[0]: null});
  for (var next = 0; next < queue.length && outcome(queue[next]) != Outcome.won; next++) {
    for (final move in steps.keys) {
      final after = apply(queue[next], move);
      if (after == null || cameFrom.containsKey(after)) continue;
      cameFrom[after] = (queue[next], move);
      queue.add(after);
    }
  }
  print(queue.length);
}
