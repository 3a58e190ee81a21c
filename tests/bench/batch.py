"""Counts the puzzles on standard input from Python, for the benchmark to hold against the command."""

import sys
import time

import coverset

text = sys.stdin.read()
start = time.perf_counter()
counts = coverset.Batch(text, jobs=1).count(limit=2)
print(f"seconds={time.perf_counter() - start}", file=sys.stderr)
print(*(count.grid for count in counts), sep="\n")
