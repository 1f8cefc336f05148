// Tests the loader against the vectors and the Lights Out packs of the export that the argument names.
import 'dart:io';

import '../levelwright.dart';
import 'vectors.dart';

Future<void> main(List<String> arguments) async {
  Future<String> read(String path) => File('${arguments[0]}/$path').readAsString();
  await testVectors(await read('vectors.json'));
  final game = await Game.load('lights-out', read);
  same([game.levels.length, game.packs[2].starsToUnlock], [90, 90]);
  same((await game.daily('2029-01-01'))?.date, game.calendar?.from);
  print('The Dart loader passes.');
}
