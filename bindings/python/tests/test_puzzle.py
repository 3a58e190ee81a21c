import itertools
import json
import os
import pickle
import signal
import threading
import time
from pathlib import Path
from typing import get_type_hints

import pytest

import coverset
from coverset import Batch, CoversetError, Puzzle, answers

SMALL = "12.4...2....43.1"
X_WING = "eliminated = 'r15c2346789<>1'"
ENDLESS = {"limit": 2**64 - 1}
SCHEMA = json.loads((Path(__file__).parents[3] / "docs/record.schema.json").read_text())["$defs"]


def test_a_killer_is_explained_and_verified():
    solve = Puzzle.example("killer").solve()
    assert (solve.status, solve.reason, solve.side_by_side) == ("solved", None, False)
    assert solve.steps[0].place[0].to_dict() == solve.to_dict()["steps"][0]["place"][0]
    assert coverset.verify(solve).verified == len(solve.steps)
    forged = solve.to_dict()
    forged["steps"][0]["place"][0]["digit"] -= 1
    assert coverset.verify(forged).code == "check-failed"


@pytest.mark.parametrize(
    ("kind", "name"),
    [(getattr(answers, name), name) for name in ("Note", "Candidate", "Highlight", "Proof", "Step", "Values")]
    + [(getattr(answers, name), name) for name in ("Reason", "Stage", "Move", "CandidateCount", "Suggestion")]
    + [(answers.Steps, name) for name in ("why", "exocet", "find")]
    + [(answers.Solve, "solve"), (answers.Suggested, "suggest"), (answers.Book, "book")]
    + [(answers.Count, "count"), (answers.Hint, "hint"), (answers.Rating, "rate")]
    + [(answers.Evaluation, "evaluate"), (answers.Canonical, "canonical"), (answers.Converted, "convert")]
    + [(answers.Generated, "generate"), (answers.Verified, "verify"), (answers.Solution, "solution")],
)
def test_each_answer_has_the_fields_of_the_schema(kind, name):
    assert set(get_type_hints(kind)) == set(SCHEMA[name]["properties"])


def test_the_other_questions():
    puzzle = Puzzle.parse(SMALL)
    assert (puzzle.count().solutions, puzzle.count(limit=1).complete) == (1, False)
    assert len(puzzle.hint().hints) == 3
    assert puzzle.rate().rating < 2
    assert (
        Puzzle.parse(puzzle.convert("sudokupad").text).canonical().canonical == puzzle.canonical().canonical
    )
    wing = Puzzle.parse(X_WING)
    assert wing.evaluate("1r1 1r5").rank == 0
    assert wing.why("r9c1<>1").steps[0].proof.truths == ["1r1", "1r5"]
    assert wing.find(size=2, digits=[1]).steps[0].proof.truths == ["1r1", "1r5"]
    assert wing.find(size=2, through=["r9"], minimal=True).status == "stuck"
    assert puzzle.hint(toward="r1c3=3").steps[-1].place[0].cell == "r1c3"
    assert puzzle.solve(without=["r1c1=1"]).without == ["r1c1=1"]
    with pytest.raises(AttributeError):
        _ = puzzle.count().solutoins


def test_a_draft_is_finished_and_a_book_made():
    draft = "givens = '12343412.1.3.3.1'"
    assert {one.solutions for one in Puzzle.parse(draft).count(tally=True).tally} == {1}
    assert Puzzle.parse(draft).suggest("kropki").suggestions[0].solutions == 1
    assert len(coverset.generate(document=draft, add="cage").puzzle["clues"]) == 1
    book = coverset.book("title = 'Two'\nsections = [{ variant = 'killer', size = 4, count = 2 }]")
    assert len(book.puzzles) == 2
    assert "<h1>Two</h1>" in book.text


def test_solutions_come_lazily_and_once_each():
    assert len(set(map(str, set(Puzzle.parse("size = 4").solutions())))) == 288
    assert len(list(itertools.islice(Puzzle.parse("size = 9").solutions(), 5))) == 5


def test_a_puzzle_is_generated():
    made = coverset.generate("killer", size=6, seed=3, rating="easy")
    assert Puzzle.parse(made.puzzle).count().solutions == 1
    assert made == coverset.generate(["killer"], size=6, seed=3, rating="easy")


def test_a_file_extends_its_neighbour_and_pickles_without_it(tmp_path):
    (tmp_path / "mine.toml").write_text("size = 4\nhouses = [{ cells = 'r1c1 r4c4' }]")
    (tmp_path / "puzzle.toml").write_text("extends = 'mine.toml'")
    puzzle = Puzzle.load(tmp_path / "puzzle.toml")
    (tmp_path / "mine.toml").unlink()
    assert pickle.loads(pickle.dumps(puzzle)).count().solutions == puzzle.count().solutions < 288
    with pytest.raises(FileNotFoundError, match=r"mine\.toml"):
        Puzzle.load(tmp_path / "mine.toml")


def test_bad_input_has_a_code_a_line_and_cells():
    with pytest.raises(CoversetError, match="givens") as raised:
        Puzzle.parse("size = 4\ngivns = '1'")
    error = pickle.loads(pickle.dumps(raised.value))
    assert (error.code, error.line) == ("unknown-key", 2)
    with pytest.raises(CoversetError) as raised:
        Puzzle.parse("size = 4\ncages = [{ cells = 'r1c12', sum = 3 }]\nplaced = 'r1c1=1'\ngivens = 'r1c1=2'")
    assert raised.value.cells == ["r1c1"]
    with pytest.raises(CoversetError, match="x-wing"):
        Puzzle.parse(SMALL).solve(rules="x-wnig")


def test_a_partly_read_puzzle_is_answered_only_on_request():
    table = "puzzle,rules\n1...............,Find the snake"
    with pytest.raises(CoversetError, match="Find the snake"):
        Puzzle.parse(table)
    assert pickle.loads(pickle.dumps(Puzzle.parse(table, as_read=True))).count().solutions == 72
    assert [Batch(table, as_read=as_read).count()[0].solutions for as_read in (False, True)] == [None, 72]


def test_puzzles_and_steps_have_pictures_even_after_pickling():
    puzzle = Puzzle.parse(SMALL)
    first, second, *_ = pickle.loads(pickle.dumps(puzzle.solve())).steps
    pictures = {shown._repr_svg_() for shown in (puzzle, first, pickle.loads(pickle.dumps(second)))}
    assert [picture[:4] for picture in pictures] == ["<svg"] * 3


def test_long_work_stops_at_its_timeout():
    assert Puzzle.parse("size = 16").count(**ENDLESS, timeout=0.05).status == "timeout"


def test_long_work_lets_other_threads_run_and_stops_on_ctrl_c():
    def interrupt():
        time.sleep(0.2)
        os.kill(os.getpid(), signal.SIGINT)

    # A process that a shell starts in the background ignores the signal.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=interrupt).start()
    with pytest.raises(KeyboardInterrupt):
        Batch(["size = 16"] * 3).count(**ENDLESS)


def test_a_batch_keeps_its_order_and_has_errors_in_their_places(tmp_path):
    lines = [SMALL, "not a puzzle", "1" + "." * 15] * 100
    (tmp_path / "batch.txt").write_text("\n".join(lines))
    for batch in (Batch(lines), Batch("\n".join(lines), jobs=3), Batch.load(tmp_path / "batch.txt")):
        counts = batch.count()
        assert [count.solutions for count in counts] == [1, None, 72] * 100
    assert (counts[4].status, counts[4].line) == ("error", 5)


def test_a_deep_proof_is_checked_from_a_thread_with_little_stack():
    solve = Puzzle.parse(SMALL).solve().to_dict()
    tree, solve["steps"][0]["proof"]["tree"] = json.dumps(solve["steps"][0]["proof"]["tree"]), "HERE"
    truth = solve["steps"][0]["proof"]["truths"][0]
    layer = f'{{"lemma": {{"fact": {{"truth": "{truth}"}}, "by": {tree}, "then": '
    saved = json.dumps(solve).replace('"HERE"', layer * 990 + tree + "}}" * 990)
    verdicts = []
    usual = threading.stack_size(1 << 16)
    thread = threading.Thread(target=lambda: verdicts.append(coverset.verify(saved).status))
    thread.start()
    threading.stack_size(usual)
    thread.join()
    assert verdicts == ["ok"]


def test_the_manuals_examples_run(tmp_path, monkeypatch, capsys):
    page = (Path(__file__).parents[3] / "docs/python.md").read_text()
    monkeypatch.chdir(tmp_path)
    Path("puzzles.txt").write_text("12.......3......\n")
    names = {}
    exec("\n".join(block.split("```")[0] for block in page.split("```python")[1:]), names)
    assert "Innie" in capsys.readouterr().out
    assert [count.status for count in names["counts"]] == ["ok"]
