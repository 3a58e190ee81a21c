#!/usr/bin/env bash
# Runs the manual's GNU parallel line, which must give what one process gives. $1 is the binary's folder.
set -euo pipefail
PATH="$(realpath "$1"):$PATH"
line=$(grep '^parallel ' "$(dirname "$0")/../docs/json.md")
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
cd "$folder"

coverset generate --variant diagonal --size 6 --count 450 --seed 1 > puzzles.jsonl
PARALLEL_HOME="$folder" PARALLEL='--jobs 3' bash -c "$line"
[ "$(wc -l < solves.jsonl)" -eq 450 ]
coverset solve puzzles.jsonl --json | cmp - solves.jsonl
echo "GNU parallel keeps the order and the answers."
