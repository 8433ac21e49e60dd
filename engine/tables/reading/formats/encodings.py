"""The encodings that a user can choose from. Listing them loads a codec for each."""

import codecs

from chardet.registry import REGISTRY

# All that can be detected, by Python's names.
ENCODINGS = tuple(codecs.lookup(name).name for name in REGISTRY)
