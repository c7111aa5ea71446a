"""Pasted code, bounded output, help and tracebacks."""

import ast
import gc
import linecache

import pytest

from offcut import Confetti, Stage
from offcut.console import manual, output, sources
from offcut.console.names import ready_names
from offcut.console.pasted import LONGEST, clean
from offcut.mistakes import explain, line_in

BLOCK = "for n in range(2):\n    total = n\nprint(total)"


@pytest.mark.parametrize(
    "pasted",
    [
        "\ufeff" + BLOCK.replace("\n", "\r\n"),
        "\n    for n in range(2):\n        total = n\n# left\n    print(total)\n  ",
        "\tfor n in range(2):\n\t\ttotal = n\n\tprint(total)",
        ">>> for n in range(2):\n...     total = n\n...\n>>> print(total)\n1",
        "  # a tutorial\r\n  >>> for n in range(2):\r\n  ...     total = n\r\n  >>> print(total)",
        f"```python\n{BLOCK}\n```",
        BLOCK.replace("    ", "\u00a0" * 4),
    ],
)
def test_pasted_code_is_the_same_program(pasted):
    assert ast.dump(ast.parse(clean(pasted))) == ast.dump(ast.parse(BLOCK))


def test_a_selection_that_began_at_the_first_word_loses_the_others_indent():
    assert clean("a = 1\n    b = 2\n    c = 3") == "a = 1\nb = 2\nc = 3"


def test_curly_quotes_are_straightened_only_where_that_mends_the_code():
    assert clean("text = “Hi”") == 'text = "Hi"'
    assert clean('  text = "it’s “fine”"') == 'text = "it’s “fine”"'


def test_good_code_is_left_alone_and_lines_keep_their_numbers():
    source = 'doc = """\n>>> 1\n    \n"""\n...'
    assert clean(source) == source
    assert clean(">>> a = 1\n1\n\n>>> b").splitlines() == ["a = 1", "", "", "b"]


def test_what_is_not_a_script_is_refused():
    with pytest.raises(ValueError, match="at most 1,000,000 characters"):
        clean("#" * (LONGEST + 1))
    with pytest.raises(TypeError, match="must be text, got int"):
        clean(5)


def test_output_keeps_its_order_and_joins_runs():
    printed = output.Output()
    for stream, text in ("out", "a"), ("out", "b"), ("err", "c"), ("out", ""), ("out", "d"):
        printed.write(stream, text)
    assert printed.take() == [("out", "ab"), ("err", "c"), ("out", "d")]
    assert printed.take() == []


def test_a_flood_keeps_its_end_and_counts_the_rest():
    printed, lines = output.Output(), [f"{n}\n" for n in range(20_000)] + ["x" * 15_000]
    for line in lines:
        printed.write("out", line)
    whole = "".join(lines)
    assert printed.take() == [
        ("note", f"… {len(whole) - output.MOST:,} characters left out"),
        ("out", whole[-output.MOST :]),
    ]


def test_help_lists_units_ranges_values_and_actions():
    text = " ".join(manual.manual(Stage().show(Confetti(gravity=123))).split())
    assert "gravity = 123 px/s² The pull downward. Must be between -4000 and 4000 px/s²." in text
    assert "burst(count=None, **options)" in text
    assert "Return the number of items" in manual.manual(len)


def test_the_line_for_each_control_sets_the_same_value():
    scene = Confetti(gravity=12.5, colors=["#123456"], at=(0.1, 0.2), pile=True, shapes=["🍕"])
    other = Confetti()
    for name in scene.declared:
        exec(manual.assignment(scene, name), {"scene": other})
    assert other.values() == scene.values()
    assert manual.assignment(scene, "gravity") == "scene.gravity = 12.5"


def test_a_completion_says_what_a_name_is():
    names = {"scene": Confetti(gravity=5)}
    assert manual.completion(names, "scene.gravity")["detail"] == "= 5 px/s²"
    assert manual.completion(names, "scene.burst")["detail"] == "(count=None, **options)"
    assert manual.completion(names, "while") == {"name": "while"}


def failure(source):
    linecache.cache["<script>"] = (len(source), None, source.splitlines(True), "<script>")
    with pytest.raises(BaseException) as caught:
        exec(compile(source, "<script>", "exec"), ready_names() | {"scene": Confetti()})
    return caught.value.with_traceback(caught.tb.tb_next)


@pytest.mark.parametrize(
    "mistake", ["scene.gravity = 9e9", "np.linalg.inv([1])", "__import__('json').loads('{')"]
)
def test_a_traceback_has_only_the_users_lines(mistake):
    error = failure(f"def mine():\n    {mistake}\nmine()")
    summary, text = explain(error)
    files = [line.strip() for line in text.splitlines() if line.startswith("  File")]
    assert files == ['File "<script>", line 3, in <module>', 'File "<script>", line 2, in mine']
    assert mistake in text and text.endswith(f"{summary}\n")
    assert line_in(error, "<script>") == 2


@pytest.mark.parametrize(
    ("mistake", "meant"),
    [
        ("scnee.burst()", "scene"),
        ("confetti()", "Confetti"),
        ("scene.gravty", "gravity"),
        ("scene.gravty = 1", "gravity"),
        ("draw.circel", "circle"),
        ("pirnt(1)", "print"),
        ("import nunpy", "numpy"),
    ],
)
def test_a_misspelt_name_gets_one_suggestion(mistake, meant):
    summary, _ = explain(failure(mistake))
    assert f"'{meant}'?" in summary and summary.count("Did you") == 1


def test_a_syntax_error_points_at_its_line():
    error = failure("a = 1\nb = = 2")
    summary, text = explain(error)
    assert summary == "SyntaxError: invalid syntax" and "b = = 2" in text
    assert line_in(error, "<script>") == 2


def test_a_users_own_cause_is_shown_and_a_note_is_not_the_summary():
    source = "try: 1 / 0\nexcept Exception:\n  e = KeyError(1)\n  e.add_note('see')\n  raise e"
    summary, text = explain(failure(source))
    assert summary == "KeyError: 1" and text.index("ZeroDivisionError") < text.index("KeyError: 1")


@pytest.mark.parametrize(
    "source", ["def a(): b()\ndef b(): a()\na()", "raise ValueError('x' * 10**6)"]
)
def test_a_traceback_is_bounded(source):
    assert len(explain(failure(source))[1]) < 5000


def test_a_runs_text_is_kept_for_as_long_as_its_functions():
    names, files = {}, [sources.numbered("script") for _ in range(2)]
    for source, file in zip(["def f():\n    return 1 / 0", "a = 1\nb = 2"], files, strict=True):
        code = compile(source, file, "exec")
        sources.remember(source, code)
        exec(code, names)
    del code
    gc.collect()
    assert [linecache.getline(file, 2).strip() for file in files] == ["return 1 / 0", ""]
    names.clear()
    gc.collect()
    assert files[0] not in linecache.cache
