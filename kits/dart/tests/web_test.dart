// Compiled to JavaScript, where whole numbers are doubles. The vectors are the global `vectors`.
import 'dart:js_interop';

import 'vectors.dart';

@JS()
external String get vectors;

Future<void> main() async {
  await testVectors(vectors);
  print('The Dart loader passes as JavaScript.');
}
