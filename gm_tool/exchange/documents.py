"""The tables of a Markdown or HTML document, each under its heading."""

import re
from collections.abc import Iterator
from itertools import count, groupby

from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser, LexborNode

from gm_tool import limits
from gm_tool.exchange.headings import as_category
from gm_tool.exchange.tables import Source, Table, refuse_if_long

_MARKDOWN = MarkdownIt().enable("strikethrough").disable("code")
_BARRED = re.compile(r"(?!\s*<).*\||\+[-=+]+\s*$")
_RULE = re.compile(r"[ \t>|+:]*[-=][ \t|+:=-]*$", re.MULTILINE)
_STRAY_BLANK = re.compile(rf"(?m)(?<=\|\n)(?=\n\|.*$(?!\n{_RULE.pattern}))")
_ORNAMENT = re.compile(r"^[~•↳└–—-]+ (?=[^\W\d])|(?<=[\w)]) ?(?:[*†]+$|\[\^\w+\])")  # indents, footnotes
_WIKI_LINK = re.compile(r"\[\[(?:[^\]|\n]{0,200}\|)?([^\]|\n]{1,200})\]\]")
_BAR, _BOLD = re.compile(r"(?<!\\)\|"), re.compile(r"\*\*(\w[^*|]*)\*\*")
_MARKUP = re.compile(r"[*_`\[<&\\]|~~")


def from_document(text: str) -> Source:
    refuse_if_long(max(text.count("<tr"), text.count("\n|")))
    if not re.match(r"(?i)\s*<(!doctype|html|meta|\?xml|body)", text):
        text = _MARKDOWN.render("\n".join(_with_html_tables(text)))
    page = LexborHTMLParser(re.sub(r"(?i)<br\b|</(?:p|div|li)>", r" \g<0>", text))
    # A footnote's number, or a price that is struck out, would run into the price.
    page.strip_tags(["sup", "s", "del", "style", "script"])
    tables, titles, prose, numbers = list[Table](), dict[str, str](), list[str](), count(1)
    for node in page.css("table, :is(h1, h2, h3, h4, h5, h6, p, li):not(table *)"):
        tag, text = node.tag or "", "" if node.tag == "table" else _text(node)
        if tag == "table":
            caption = [_text(each).removeprefix("Table: ") for each in node.iter() if each.tag == "caption"]
            tables.append(Table([*titles.values(), *caption], [], prose))
            _read_rows(node, tables[-1], numbers)
            match tables[-1].rows:
                case [title, header, *_] if title.filled == 1 < header.filled and not re.search(
                    r"\d", str(header)
                ):
                    tables[-1].titles.append(as_category(str(title), surely=True))
            prose = []
        elif tag != "li" and (name := as_category(text, surely=tag != "p")):
            # By their tags, headings sort from the greatest to a label in a paragraph.
            titles = {its: each for its, each in titles.items() if its < tag} | {tag: name}
        prose += [text] if text and tag != "table" else []
    return Source(tables, "the text outside the tables" if page.css_first(":is(p, li):not(table *)") else "")


def _with_html_tables(text: str) -> Iterator[str]:
    """The library's own rule would drop a cell too many, and miss a table whose ruled line is amiss."""
    text = re.sub(r"(?s)\A---\n.{0,2000}?\n---\n", lambda front: "\n" * front[0].count("\n"), text)
    lines = enumerate(_STRAY_BLANK.sub("|", _WIKI_LINK.sub(r"\1", text)).split("\n"), start=1)
    for barred, group in groupby(lines, lambda each: bool(_BARRED.match(each[1]))):
        block = list(group)
        if barred and (len(block) > 1 or block[0][1].startswith("|")):
            yield f"\n<table>{''.join(_row(*each) for each in block if not _RULE.match(each[1]))}</table>\n"
        else:
            yield from (line for _, line in block)


def _row(number: int, line: str) -> str:
    """Rendering is slow, so it is kept for the cells that have markup other than plain bold."""
    cells = _BAR.split(_BOLD.sub(r"\1", line).strip().lstrip("> ").removeprefix("|"))
    html = (
        _MARKDOWN.renderInline(it[: limits.NOTE_LENGTH + 9]) if _MARKUP.search(it) else it for it in cells
    )
    return f"<tr data-line={number}><td>{'<td>'.join(html).removesuffix('<td>')}"


def _read_rows(node: LexborNode, table: Table, numbers: Iterator[int]) -> None:
    spanning: dict[tuple[int, int], str] = {}  # what reaches down from above, by row and column
    is_plain = not node.css_first("[colspan], [rowspan], td table")
    for at, row in enumerate(row for part in node.iter() for row in part.iter() if row.tag == "tr"):
        found = [cell for cell in row.iter() if cell.tag in ("td", "th")]
        line = row.attributes.get("data-line") or ""
        cells = list(map(_text, found)) if is_plain else _spread(found, at, spanning)
        table.append(int(line) if line.isdecimal() else next(numbers), cells)


def _spread(found: list[LexborNode], at: int, spanning: dict[tuple[int, int], str]) -> list[str]:
    cells: list[str] = []
    for cell in [*found, None]:
        while (at, len(cells)) in spanning:
            cells.append(spanning.pop((at, len(cells))))
        if cell:
            # A table within a cell is read in its own turn.
            texts = ["" if cell.css_first("table") else _text(cell)] + [""] * (_span(cell, "colspan") - 1)
            for below in range(1, _span(cell, "rowspan")):
                spanning |= {(at + below, column): text for column, text in enumerate(texts, len(cells))}
            cells += texts
    return cells


def _text(node: LexborNode) -> str:
    return _ORNAMENT.sub("", " ".join(node.text().split()))


def _span(cell: LexborNode, name: str) -> int:
    span = cell.attributes.get(name) or ""
    return int(span) if re.fullmatch(r"[1-9]\d?", span) else 1
