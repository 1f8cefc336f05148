# This holds the kit and the loader to the language of Dart 3.0. It is not a package to publish.
name: levelwright_dart
publish_to: none
environment:
  sdk: ^3.0.0
