"""The wheel's own package. It makes `python -m levelwright` work; the rules kit is `levelwright_kit`."""
