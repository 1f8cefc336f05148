// Pancakes: turn over the top few of the stack, until each pancake lies on a larger one.
// A board is {"sizes": [2, 3, 1]}, from the top. A state has the same shape, and a move is how many to turn.
import 'levelwright_kit.dart';

class Stack {
  Stack(this.sizes);

  Stack.fromJson(dynamic json) : sizes = List<int>.from(json['sizes'] as List);

  final List<int> sizes;

  Map<String, Object> toJson() => {'sizes': sizes};
}

Stack start(Stack board) {
  final sorted = [...board.sizes]..sort();
  for (final (index, size) in sorted.indexed) {
    if (size != index + 1) throw const FormatException('the sizes must be 1, 2, 3 and so on, once each');
  }
  return board;
}

List<String> moves(Stack stack) => [for (var count = 2; count <= stack.sizes.length; count++) '$count'];

Stack apply(Stack stack, String move) {
  final count = int.parse(move);
  return Stack([...stack.sizes.sublist(0, count).reversed, ...stack.sizes.skip(count)]);
}

Outcome outcome(Stack stack) => gaps(stack) == 0 ? Outcome.won : Outcome.playing;

// The rest is optional. `serve` in levelwright_kit.dart lists all that you can add.

/// How many pancakes lie on one that is not the next in size. A move mends at most one, so this is a `minMoves`.
int gaps(Stack stack) {
  final withPlate = [...stack.sizes, stack.sizes.length + 1];
  return stack.sizes.indexed.where((it) => (withPlate[it.$1 + 1] - it.$2).abs() != 1).length;
}

Stack create(Rng rng, Tuning tuning, int difficulty) {
  final sizes = [for (var size = 1; size <= (tuning['pancakes'] as int); size++) size];
  rng.shuffle(sizes);
  return Stack(sizes);
}

String view(Stack stack) => stack.sizes.map((size) => ('#' * size).padRight(stack.sizes.length, '.')).join('\n');

Future<void> main() => serve<Stack, Stack>(
  start: start,
  moves: moves,
  apply: apply,
  outcome: outcome,
  minMoves: gaps,
  create: create,
  view: view,
  boardFromJson: Stack.fromJson,
  stateFromJson: Stack.fromJson,
);
