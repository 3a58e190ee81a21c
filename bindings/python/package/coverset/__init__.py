"""Explains, counts, rates and generates Sudoku variants, with a checked proof for every step.

>>> import coverset
>>> coverset.Puzzle.example("killer").solve().status
'solved'
"""

from . import answers
from ._batch import Batch
from ._error import CoversetError
from ._puzzle import Puzzle, book, generate, verify

__all__ = ["Batch", "CoversetError", "Puzzle", "answers", "book", "generate", "verify"]
