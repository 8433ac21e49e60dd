"""Bring the Chinese translation files up to date with the text marked in the source.

    python build_spec/translations.py > new.json    prints {"source": ""} for each that lacks one
    python build_spec/translations.py new.json      takes them in, once they are filled in

Only the second changes any file. The .ts file can also be edited in Qt Linguist; run this
afterwards with --compile.
"""

import argparse
import ast
import json
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator, Mapping
from pathlib import Path
from xml.etree import ElementTree

ROOT = Path(__file__).resolve().parent.parent
TS_FILE = ROOT / "resources/translations/discern_zh_CN.ts"
CONTEXT = "Discern"
# What these say goes to a terminal, in English.
TERMINAL = ("engine/cli", "gui/app/launch.py", "gui/selftest")


def modules() -> Iterator[tuple[str, str]]:
    """The path and code of every module whose text can reach the window."""
    for path in sorted([*ROOT.glob("engine/**/*.py"), *ROOT.glob("gui/**/*.py")]):
        if not any(path.is_relative_to(ROOT / part) for part in TERMINAL):
            yield path.relative_to(ROOT).as_posix(), path.read_text(encoding="utf-8")


def called(node: ast.AST) -> str:
    """The last name of what a call calls; empty for any other node."""
    if not isinstance(node, ast.Call):
        return ""
    return str(getattr(node.func, "id", "") or getattr(node.func, "attr", ""))


def literals(node: ast.AST) -> list[str]:
    """The text of a literal, or of each branch of `"a" if test else "b"`."""
    if isinstance(node, ast.IfExp):
        return literals(node.body) + literals(node.orelse)
    return [node.value] if isinstance(node, ast.Constant) and isinstance(node.value, str) else []


def nouns(call: ast.Call) -> list[ast.expr]:
    """The singular that `counted` is given, and the plural if that is given too."""
    named = {keyword.arg: keyword.value for keyword in call.keywords}
    return [*call.args[1:], *(named[name] for name in ("noun", "plural") if name in named)]


def sources_in(code: str) -> Iterator[str]:
    calls = (node for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        if called(call) in ("tr", "marked") and call.args:
            yield from literals(call.args[0])
        elif called(call) == "counted":
            singulars, *plurals = map(literals, nouns(call))
            for noun in singulars + (plurals[0] if plurals else [f"{n}s" for n in singulars]):
                yield f"{{count}} {noun}"


def sources() -> list[str]:
    """In the order of the code, which gives a translator some context."""
    return list(dict.fromkeys(text for _, code in modules() for text in sources_in(code)))


def read(path: Path = TS_FILE, drafts: bool = False) -> dict[str, str]:
    """The finished translations or, with `drafts`, those that Linguist calls unfinished."""
    return {
        message.findtext("source", ""): translation.text
        for message in ElementTree.parse(path).iter("message")
        for translation in message.iter("translation")
        if translation.text and ("type" in translation.attrib) == drafts
    }


def write(
    path: Path, wanted: list[str], finished: Mapping[str, str], drafts: Mapping[str, str]
) -> None:
    root = ElementTree.Element("TS", version="2.1", language="zh_CN", sourcelanguage="en")
    context = ElementTree.SubElement(root, "context")
    ElementTree.SubElement(context, "name").text = CONTEXT
    # Sorted, so that moving code about does not change the file.
    for source in sorted(wanted):
        message = ElementTree.SubElement(context, "message")
        ElementTree.SubElement(message, "source").text = source
        state = {} if source in finished else {"type": "unfinished"}
        translation = ElementTree.SubElement(message, "translation", state)
        translation.text = finished.get(source) or drafts.get(source)
    ElementTree.indent(root)
    body = ElementTree.tostring(root, encoding="unicode")
    text = f'<?xml version="1.0" encoding="utf-8"?>\n<!DOCTYPE TS>\n{body}\n'
    path.write_text(text, encoding="utf-8", newline="\n")


def update(path: Path, wanted: list[str], added: Mapping[str, str]) -> list[str]:
    """Rewrite the .ts file and compile it. Returns the sources that still lack a translation."""
    finished, drafts = (read(path), read(path, drafts=True)) if path.exists() else ({}, {})
    finished |= {source: text for source, text in added.items() if text}
    write(path, wanted, finished, drafts)
    compiler = shutil.which("pyside6-lrelease", path=sysconfig.get_path("scripts"))
    options = ["-silent", "-nounfinished", "-qm", str(path.with_suffix(".qm"))]
    subprocess.run([compiler or "pyside6-lrelease", str(path), *options], check=True)
    return [source for source in wanted if source not in finished]


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("additions", nargs="?", type=Path, help="JSON: source to translation")
    parser.add_argument("--compile", action="store_true", help="update the files, adding nothing")
    given = parser.parse_args(arguments)
    additions = given.additions
    added = json.loads(additions.read_text(encoding="utf-8-sig")) if additions else {}
    wanted = sources()
    if additions or given.compile:
        update(TS_FILE, wanted, added)
    finished = read(TS_FILE)
    lacking = [source for source in wanted if source not in finished]
    for source in sorted(added.keys() - set(wanted)):
        print(f"Not in the code, so left out: {source}", file=sys.stderr)
    listing = json.dumps(dict.fromkeys(lacking, ""), ensure_ascii=False, indent=0)
    sys.stdout.buffer.write(f"{listing}\n".encode())
    print(f"{len(lacking)} of {len(wanted)} sources lack a translation.", file=sys.stderr)
    return int(bool(lacking))


if __name__ == "__main__":
    sys.exit(main())
