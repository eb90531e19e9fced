"""Markdown with LaTeX, as HTML with MathML. Nothing that an author writes becomes markup of
its own: there is no raw HTML, no image, and a formula keeps only attributes of layout."""

import html
import re
from typing import Any, get_args
from xml.etree.ElementTree import tostring

from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from mdit_py_plugins.dollarmath import dollarmath_plugin

from gradarium.lessons.plan import Format

_PLACEHOLDER = re.compile(r"\{\{(\w+)(?::(\w+))?\}\}")
_LAYOUT = {
    *("accent", "columnalign", "depth", "display", "displaystyle", "fence", "form", "height"),
    *("largeop", "linethickness", "lspace", "mathvariant", "maxsize", "minsize", "movablelimits"),
    *("rspace", "scriptlevel", "separator", "stretchy", "width"),
}


def _mathml(latex: str, options: dict[str, Any]) -> str:
    # The converter knows `aligned` by another name, and would slant a single upright letter.
    latex = re.sub(r"\\mathrm(?=\{[A-Za-z]+\})", r"\\text", latex.replace("{aligned}", "{align*}"))
    try:
        math = convert_to_element(latex, display="block" if options["display_mode"] else "inline")
    except Exception as error:  # The converter's errors share no other base.
        raise ValueError(f"${latex}$ cannot be read: {type(error).__name__}") from None
    for node in math.iter():
        node.attrib = {name: value for name, value in node.attrib.items() if name in _LAYOUT}
        node.text = html.unescape(node.text or "")
        if node.text.startswith("\\") or node.text == "&":
            raise ValueError(f"${latex}$ has {node.text}, which is not supported")
        # Browsers stretch a plain bracket to the tallest thing in its row; LaTeX does not.
        if node.tag == "mo" and node.text in "()[]|‖" and "fence" not in node.attrib:
            node.set("stretchy", "false")
        if node.tag == "mo" and node.text in ("|", "‖"):  # Or |w| would be spaced like a + w + b.
            node.attrib |= {"lspace": "0", "rspace": "0"}
        if node.tag == "mi" and len(node.text) > 1:  # Or `\log p` would read "logp".
            node.tag, node.attrib = "mo", {"lspace": "0.1em", "rspace": "0.17em"}
        # WebKit stretches the bar of a single letter into a hairline that can hardly be seen.
        if node.tag == "mover" and html.unescape(node[1].text or "") == "¯":
            node.set("accent", "true")
            node[1].set("stretchy", "false")
        if node.tag == "msup" and html.unescape(node[1].text or "") in ("′", "″"):
            node.tag = "mrow"  # A prime is already small and raised.
    return tostring(math, encoding="unicode", short_empty_elements=False)


def _placeholder(state: StateInline, silent: bool) -> bool:
    if not (found := _PLACEHOLDER.match(state.src, state.pos)):
        return False
    name, style = found[1], found[2] or "measured"
    if name not in state.env["numbers"]:
        raise ValueError(f"{found[0]} is not one of the lesson's [numbers]")
    if style not in get_args(Format):
        raise ValueError(f"{found[0]}: the formats are {', '.join(get_args(Format))}")
    if not silent:
        token = state.push("html_inline", "", 0)
        token.content = f'<span data-number="{name}" data-format="{style}"></span>'
    state.pos = found.end()
    return True


_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table").disable("image")
_MARKDOWN.use(dollarmath_plugin, renderer=_mathml, allow_labels=False)
_MARKDOWN.inline.ruler.push("placeholder", _placeholder)


def render(text: str, numbers: set[str], views: set[str]) -> str:
    """Raises `ValueError` for a formula, placeholder or link that would show wrongly."""
    rendered: str = _MARKDOWN.render(text, {"numbers": numbers})
    prose = re.sub(r"<code.*?</code>", "", rendered, flags=re.DOTALL)
    if left := re.search(r"(\\[a-zA-Z]+|\{\{|\*\*|\$\$).{0,30}", prose):
        raise ValueError(f"This would be shown as typed: {left[0]}")
    if unknown := set(re.findall(r'href="view:([^"]*)"', rendered)) - views:
        raise ValueError(f"There is no view '{unknown.pop()}'")
    return rendered
