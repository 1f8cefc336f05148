// The game of ../../tests/conversation.txt.
import 'dart:io';

import '../levelwright_kit.dart';

typedef Board = Map<String, dynamic>;

class Walker {
  Walker(this.at, this.goal, [this.canClimb = false]);

  int at;
  final int goal;
  final bool canClimb;

  Map<String, int> toJson() => {'at': at, 'goal': goal};
}

int goalOf(Board board) => board['goal'] as int;

Future<void> main() => serve<Board, Walker>(
  start: (board) {
    stdout.write('noise');
    print('noise');
    if (goalOf(board) < 0) throw const FormatException('the goal is behind');
    return Walker(0, goalOf(board));
  },
  moves: (_) => ['1', '2', 'wall'],
  apply: (walker, move) {
    if (walker.goal == 13) walker.at++;
    if (move == 'wall') return walker.canClimb ? Walker(walker.goal, walker.goal) : null;
    return Walker(walker.at + int.parse(move), walker.goal, walker.goal == 17 && move == '2');
  },
  outcome: (it) => it.at < it.goal ? Outcome.playing : (it.at == it.goal ? Outcome.won : Outcome.lost),
  score: (it) => it.at * 10,
  key: (it) => [it.at],
  minMoves: (it) => (it.goal - it.at + 1) ~/ 2,
  symmetryKey: (it) => '${it.goal - it.at}',
  distance: (it) => it.goal - it.at + 0.5,
  view: (it) => '${'.' * it.at}🎲',
  create: (rng, tuning, difficulty) {
    final letters = 'abcdefgh'.split('');
    rng.shuffle(letters);
    final draws =
        '${rng.pick(letters)} ${rng.next()} ${List.generate(4, (_) => rng.below(tuning['draw_range'] as int))}';
    return difficulty == 0 ? null : {'goal': difficulty, 'note': '${letters.join()} $draws'};
  },
  mutate: (board, rng, tuning) => {...board, 'goal': goalOf(board) + rng.below(tuning['draw_range'] as int)},
  boardAt: (board, it) => {...board, 'goal': it.goal - it.at},
  canonical: (board) => 'goal ${goalOf(board)}',
  identity: (board) => {'goal': goalOf(board)},
  solve: (board) => goalOf(board) < 3 ? List.filled(goalOf(board), '1') : null,
  measure: (board, moves) => {'LongSteps': moves.where((move) => move == '2').length, 'goal': goalOf(board)},
  parse: (text) => {'goal': text.length, 'note': text},
  simpler:
      (board) => [
        (name: 'a step', board: {...board, 'goal': goalOf(board) - 1}),
      ],
  stateFromJson: (json) => Walker(json['at'] as int, json['goal'] as int),
);
