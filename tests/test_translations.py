"""No text that the window shows is left unmarked or untranslated.

Text that must stay English, and that the rules here cannot tell from prose, takes the comment
`# not translated: why` on one of its lines, or on the line above its statement.
"""

import ast
import re
from dataclasses import replace
from string import Formatter

import numpy as np
import pytest
from PySide6.QtCore import QCoreApplication, QLocale, QTranslator

from build_spec import translations
from build_spec.translations import CONTEXT, TS_FILE, called, literals, nouns
from engine.base.language import tr
from engine.roughset.wording import ClassRule
from gui.app import language

EXEMPTION = re.compile(r"# not translated: \S")
# Names that are the same in every language.
NAMES = re.compile(r"\b(Discern|English|Excel|Parquet|Stata|Orange|Dask|Fusion|Ctrl|Shift|Esc)\b")
PATTERN = re.compile(r"\\[pdswb]\W|\(\?[:iP=!<]")
MARKUP = re.compile(r"<[^<>]*>|&\w+;|[\w-]+: *[^;:]+;(?= *($|[\w-]+:|\}))|%[A-Za-z]|\*?\.[a-z]\w+")
PROSE = re.compile(
    r"""(?<![\w+/\\-])[A-Z][a-z]+(?![\w+/])       # Close
    | [A-Za-z]{2}[,;:.]?[ ]+[(“]?[A-Za-z]{2}      # two words
    | [a-z]{2}[,;:]?[ ]+[(“]?[{\d]                # fold {}
    | [}\d][%”]?[,;:]?[ ]+\(?[a-z]{2}             # {} rows
    | ^[ ]+[a-z]{2,}[ ]*$ | ^[a-z]{2,}(…|[ ]+)$   # a word to be glued on, or one that trails off
    """,
    re.VERBOSE,
)
# These show what they are given, so that even one lower-case word is prose.
SHOWING = re.compile(
    r"label|Line|button|tick|field|card|disclosure|Cell|InputError|Phase|QLabel|QPushButton|QAction"
    r"|add(Tab|Menu|Action)|set(\w*Text|\w*Title|\w*Tip|Accessible\w+|Suffix|Prefix)"
)
# What these are given is for the programmer or the machine.
INTERNAL = re.compile(
    r"(Value|Type|Key|Index|Runtime|Assertion|NotImplemented|Attribute|Lookup)Error"
    r"|TypeVar|NewType|cast|[gs]etattr|hasattr|print|Formatter|filterwarnings|strftime|strptime"
    r"|setStyleSheet|setObjectName|setProperty|QKeySequence|setShortcuts?|QFont|setFamilies"
    r"|startswith|endswith|removeprefix|removesuffix|\w+_regex"
)


def is_internal(node):
    if isinstance(node, ast.Call):
        return bool(INTERNAL.fullmatch(called(node))) or ast.unparse(node.func).startswith("re.")
    is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    return is_docstring or isinstance(node, ast.Assert | ast.Compare | ast.MatchValue)


def parts_to_search(node):
    """The children of a node, but for marked text, annotations and keys."""
    skipped = [getattr(node, name, None) for name in ("annotation", "returns", "slice")]
    if called(node) in ("tr", "marked"):
        skipped += node.args[:1]
    elif called(node) == "counted":
        skipped += nouns(node)
    return [child for child in ast.iter_child_nodes(node) if child not in skipped]


def unmarked(code):
    """The line and text of each piece of prose that would be shown in English."""
    lines = ["", *code.splitlines()]

    def search(node, is_shown):
        if is_internal(node):
            return
        if isinstance(node, ast.stmt) and EXEMPTION.match(lines[node.lineno - 1].strip()):
            return
        children = parts_to_search(node)
        if isinstance(node, ast.JoinedStr):
            text = "".join(p.value if isinstance(p, ast.Constant) else "{}" for p in node.values)
            children = [p.value for p in node.values if isinstance(p, ast.FormattedValue)]
        else:
            text = node.value if isinstance(node, ast.Constant) else None
        if isinstance(text, str) and not PATTERN.search(text):
            words = NAMES.sub("_", MARKUP.sub("_", text))
            is_prose = PROSE.search(words) or (is_shown and re.search("[a-z]{2}", words))
            if is_prose and not any(
                map(EXEMPTION.search, lines[node.lineno : node.end_lineno + 1])
            ):
                yield node.lineno, text
        shown = node.args[:1] if SHOWING.fullmatch(called(node)) else []
        if is_shown and isinstance(node, ast.IfExp):
            shown = [node.body, node.orelse]
        for child in children:
            yield from search(child, child in shown)

    return list(search(ast.parse(code), False))


def places(text):
    """Each {place} with its format, which a translation must keep too."""
    return {(name, spec, how) for _, name, spec, how in Formatter().parse(text) if name is not None}


def misused(code):
    """The line and fault of each call whose text could not be collected, or not be filled in."""
    tree, faults = ast.parse(code), []
    # `counted` builds its text from nouns, which are collected where it is called.
    exempt = [
        node
        for function in ast.walk(tree)
        if isinstance(function, ast.FunctionDef) and function.name == "counted"
        for node in ast.walk(function)
    ]

    def is_built(node):
        if isinstance(node, ast.IfExp):
            return is_built(node.body) or is_built(node.orelse)
        return isinstance(node, ast.JoinedStr | ast.BinOp) or called(node) in ("format", "join")

    for call in ast.walk(tree):
        if called(call) not in ("tr", "marked", "counted") or call in exempt:
            continue
        if called(call) == "counted":
            if not all(map(literals, nouns(call))):
                faults.append((call.lineno, "the noun is not a literal"))
        elif len(call.args) != 1 or is_built(call.args[0]):
            faults.append((call.lineno, "the text is not one whole phrase"))
        elif called(call) == "marked" and not literals(call.args[0]):
            faults.append((call.lineno, "only a literal can be marked"))
        elif called(call) == "tr" and (texts := literals(call.args[0])):
            wanted = {name for text in texts for name, _, _ in places(text)}
            given = {keyword.arg for keyword in call.keywords}
            if wanted != given and None not in given:
                faults.append((call.lineno, f"has places {sorted(wanted)}, given {sorted(given)}"))
    return faults


def mistranslated(sources, finished):
    def accelerators(text):
        return len(re.findall(r"&\w", text.replace("&&", "")))

    faults = []
    for source in sources:
        if source not in finished:
            faults.append(f"no translation: {source}")
        elif places(source) != places(finished[source]):
            faults.append(f"other places: {source}")
        elif accelerators(source) != accelerators(finished[source]):
            faults.append(f"other accelerators: {source}")
    return faults


def stale(ts_file):
    """The sources that the compiled file translates otherwise than the .ts file does."""
    translator = QTranslator()
    assert translator.load(str(ts_file.with_suffix(".qm")))
    finished = translations.read(ts_file)
    return [s for s, text in finished.items() if translator.translate(CONTEXT, s) != text]


def everywhere(check):
    return [
        f"{path}:{line}: {text!r}"
        for path, code in translations.modules()
        for line, text in sorted(check(code))
    ]


def test_all_prose_is_marked():
    misses = everywhere(unmarked)
    assert not misses, "\n".join(["Not marked for translation:", *misses])


def test_marked_text_is_whole_and_its_places_are_filled():
    faults = everywhere(misused)
    assert not faults, "\n".join(["Wrongly marked:", *faults])


def test_every_source_is_translated():
    faults = mistranslated(translations.sources(), translations.read())
    assert not faults, "\n".join(["Run build_spec/translations.py:", *faults])


def test_the_compiled_file_is_current():
    assert translations.read()
    assert stale(TS_FILE) == []


@pytest.mark.parametrize(
    "code",
    [
        'title = "Close"',
        'title = "&Open…"',
        'x = {"equal width": 1}',
        'x = f"{count} rows"',
        'x = f"fold {number}"',
        'x = f"{name} (words)"',
        "x = f\"{a}{'Yes' if b else ''}\"",
        'x = " and ".join(names)',
        'x = "<b>No rows</b>"',
        'x = "Hard: expect little; guessing gives more"',
        'box.setSpecialValueText("none" if empty else "")',
        'raise InputError("The file is empty.")',
        'tr("Cannot open: {cause}", cause="it is locked")',
        'x = "Close"  # not translated:',
    ],
)
def test_unmarked_prose_is_caught(code):
    assert [line for line, _ in unmarked(f"pass\n{code}")] == [2]


@pytest.mark.parametrize(
    "code",
    [
        '"""A docstring."""',
        'def f(a: "Space") -> "Space": ...',
        'tr("{n} rows", n=3), marked("Close"), counted(3, "text row", "text rows")',
        'x = {"log_loss": 1}["Some key"], "utf-8", "L-BFGS-B", "Ctrl+Shift+S", f"p_{name}"',
        're.compile("(?i)not known|no data")',
        'raise ValueError("the rules do not fit")',
        'x = f"color: {ink}; font-weight: bold;"',
        'label(name, "muted")',
        'x = "Sheet one"  # not translated: a name in the file',
        '# not translated: read from files\nx = [\n"not known",\n"no data"]',
    ],
)
def test_other_text_is_passed_over(code):
    assert unmarked(code) == []


@pytest.mark.parametrize(
    "code",
    [
        'tr(f"{n} rows")',
        'marked(f"{n} rows")',
        'tr("Open " + what)',
        'tr("{n} rows".format(n=3))',
        'tr("One" if one else f"{n} rows")',
        'tr("{n} rows")',
        'tr("{n} rows", count=3)',
        'tr("Rows", n=3)',
        'tr("{} rows", 3)',
        "marked(name)",
        "counted(3, noun)",
    ],
)
def test_wrong_marking_is_caught(code):
    assert len(misused(code)) == 1


def test_wrong_translations_are_caught():
    wrong = {"{n} rows": "{m} 行", "{share:.0%}": "{share}", "&File": "文件"}
    right = {"&Edit": "编辑(&E)", "{a} of {b}": "{b} 中的 {a}"}
    faults = mistranslated(["Close", *wrong, *right], wrong | right)
    assert [fault.partition(": ")[2] for fault in faults] == ["Close", *wrong]


def test_sources_are_collected():
    code = 'tr("A" if a else "B"); marked("C"); counted(n, "row"); counted(n, "class", "classes")'
    counts = [f"{{count}} {noun}" for noun in ("row", "rows", "class", "classes")]
    assert list(translations.sources_in(code)) == ["A", "B", "C", *counts]


def test_an_update_keeps_drops_and_lists_and_a_stale_file_is_caught(tmp_path):
    path, kept = tmp_path / "words.ts", "“{a}” < 5% & more…"
    translations.update(path, [kept, "Dead"], {kept: "甲", "Dead": "乙"})
    assert translations.update(path, [kept, "New"], {}) == ["New"]
    assert translations.read(path) == {kept: "甲"}
    assert stale(path) == []
    translations.write(path, [kept], {kept: "丙"}, {})
    assert stale(path) == [kept]


def test_listing_what_lacks_a_translation_changes_no_file(tmp_path, monkeypatch, capfd):
    translations.write(path := tmp_path / "words.ts", ["Dead"], {"Dead": "乙"}, {})
    before = path.read_bytes()
    monkeypatch.setattr(translations, "TS_FILE", path)
    monkeypatch.setattr(translations, "sources", lambda: ["New"])
    assert translations.main([]) == 1 and '"New"' in capfd.readouterr().out
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], before)


@pytest.fixture
def application(qapp):
    yield qapp
    language.install(qapp, "en")


def test_installing_chinese_translates_our_text_and_qts(application):
    assert language.install(application, "zh_CN") == "zh_CN"
    assert tr("“{folder}” is not a folder.", folder="Rules") == "“Rules”不是文件夹。"
    assert tr("Text with no translation") == "Text with no translation"
    assert QCoreApplication.translate("QPlatformTheme", "Cancel") == "取消"
    assert language.install(application, "no such language") == "en"
    assert tr("Rules") == "Rules"
    assert QCoreApplication.translate("QPlatformTheme", "Cancel") == "Cancel"


def test_a_rule_is_shown_in_chinese_and_exported_in_english(application):
    clauses = ("age ≥ 40",), ("outside", "Rules", "{Gold}", "missing"), ("missing", "pay")
    english = "age ≥ 40 and Rules is not {Gold} or missing and pay is missing"
    rule = ClassRule(english, "yes", 1, 1.0, 1.0, 1.0, np.arange(1), clauses)
    assert rule.shown_conditions == english
    language.install(application, "zh_CN")
    assert rule.shown_conditions == "age ≥ 40 且 Rules 不为 {Gold} 或 missing 且 pay 缺失"
    assert rule.cells[:3] == (english, "yes", "certain")
    # A project that was saved without the clauses still shows its rules.
    assert replace(rule, clauses=()).shown_conditions == english


@pytest.mark.parametrize(
    ("system", "expected"), [("zh_CN", "zh_CN"), ("zh_SG", "zh_CN"), ("en_GB", "en"), ("de", "en")]
)
def test_the_systems_language_is_followed(application, monkeypatch, system, expected):
    monkeypatch.setattr(QLocale, "system", lambda: QLocale(system))
    assert language.install(application, "system") == expected
