"""The file of licence texts, and the rule that nothing bundled is under the GPL alone."""

import re
from collections.abc import Iterable

from build_spec.licences.owners import Component
from build_spec.product import NAME, VERSION
from build_spec.system import BuildError

# Qt's wheel also holds modules that are under the GPL alone, such as Virtual Keyboard.
_LGPL_QT_MODULES = {
    *("Core", "DBus", "Gui", "OpenGL", "OpenGLWidgets", "PrintSupport", "Svg", "SvgWidgets"),
    *("Test", "WaylandClient", "Widgets", "WlShellIntegration", "XcbQpa", "Xml"),
}
_QT_LIBRARY = re.compile(r"(?:^|[/\\])(?:lib)?Qt6?([A-Z]\w*)\.(?:so|dll|framework)")


def is_gpl_only(licence: str) -> bool:
    """Of an SPDX expression or a classifier. An exception, as PyInstaller's, lifts the GPL."""

    def binds(choice: str) -> bool:
        return bool(re.search(r"(?<!L)GPL", choice)) and "exception" not in choice.lower()

    return any(all(map(binds, part.split(" OR "))) for part in licence.split(" AND "))


def check_qt_modules(places: Iterable[str]) -> None:
    modules = {found[1] for place in places if (found := _QT_LIBRARY.search(place))}
    if unknown := sorted(modules - _LGPL_QT_MODULES):
        raise BuildError(f"These Qt modules are not known to be LGPL: {', '.join(unknown)}.")


def notices(components: Iterable[Component]) -> str:
    ordered = sorted(components, key=lambda component: (component.name.lower(), component.version))
    titles = [f"{component.name} {component.version}".strip() for component in ordered]
    sections = [f"{NAME} {VERSION} includes this software, under the licences that follow."]
    sections.append("\n".join(f"  {title}" for title in titles))
    first_use: dict[str, str] = {}
    for title, component in zip(titles, ordered, strict=True):
        if is_gpl_only(component.licence):
            raise BuildError(f"{title} is under the GPL alone, and must not be bundled.")
        if not component.texts:
            raise BuildError(f"{title} has no licence text.")
        sections.append("\n".join(filter(None, ["=" * 80, title, component.licence, "=" * 80])))
        for path in component.texts:
            text = path.read_text("utf-8", errors="replace").strip()
            earlier = first_use.get(text)
            sections.append(f"{path.name}: as under {earlier}." if earlier else text)
            first_use.setdefault(text, title)
    return "\n\n".join(sections) + "\n"
