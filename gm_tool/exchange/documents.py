"""The tables of a Markdown or HTML document, each under its heading."""

import re
from collections.abc import Iterator
from itertools import count, groupby

from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser, LexborNode

from gm_tool import limits
from gm_tool.errors import Refusal
from gm_tool.exchange.cards import with_cards_joined
from gm_tool.exchange.headings import as_category, speaks_of_prices
from gm_tool.exchange.tables import Source, Table, refuse_if_long

_MARKDOWN = MarkdownIt().enable("strikethrough").disable(["code", "fence"])
_FRONT_MATTER = re.compile(r"\A---\n(?:(?:(?:\w[\w -]*:|[ #]|- ).*)?\n){1,99}?---\n")
_BARRED = re.compile(r"(?!#+ [^|]|\s*</?(?:t[abdhr]|!--)).*\||\+[-=+]+\s*$")
_TAGS_BEFORE_A_BAR = re.compile(r"(?m)^(?:</?t[a-z]+> *)+(?=\|)")
# Cells pasted from a sheet, unlike an indented paragraph or the items of a list.
_TABBED = re.compile(r"(?m)^(?=\S)(?:(?!(?:\d+[.)]|[-*+•])\t|[#<>])(?=.*\S)[^\t\n|]*\t[^\n|]*$\n?){2,}")
_RULE = re.compile(r"[ \t>|+:]*[-=][ \t|+:=-]*$")
_LABEL = re.compile(r"((?:[^\W\d_]{1,20}\b[ ,&/'’-]{0,3}){1,5}?) ?(?:[(（][^)）]*[)）])?[:：]?")
_ORNAMENT = re.compile(r"^[~•↳└├─–—-]+ (?=[^\W\d])|(?<=[\w)]) ?(?:[*†]+$|\[\^\w+\])")  # indents, footnotes
_WIKI_LINK = re.compile(r"\[\[(?:[^][|\n]*\|)?([^][|\n]+)\]\]")
_BAR, _BOLD = re.compile(r"\|(?<!\\\|)"), re.compile(r"(\*\*|==)(\w[^*|=]*)\1")
_NESTING, _MOST_OPEN = re.compile(r"(?i)<(/?)(?:div|span|[uo]l|[bi]|font|strong|em|section)[\s/>]"), 5000
# A number on a line of its own is no part of the price above it.
_ABOVE_A_NUMBER = re.compile(r"(\d[^<>\d]{0,12}?(?:</[biems]\w*>)?) ?(?=<br ?/?>(?: ?<\w+>)* ?\d)")
_MARKUP = re.compile(r"[*_`\[<&\\~]")


def from_document(text: str) -> Source:
    refuse_if_long(text.count("<tr"))
    if not re.match(r"(?i)\s*<(!doctype|html|meta|\?xml|body)", text):
        refuse_if_long(len(re.findall(r"\n *[^<\s]", text)))
        text = _MARKDOWN.render("\n".join(_with_html_tables(text)))
    ends = _NESTING.findall(text)
    if ends.count("") - ends.count("/") > _MOST_OPEN:  # the parser's time grows with the square of the depth
        raise Refusal(f"The list has more than {_MOST_OPEN:,} HTML tags that are never closed.")
    text = _ABOVE_A_NUMBER.sub(r"\1 ·", text) if "<br" in text else text
    page = LexborHTMLParser(re.sub(r"(?i)<br\b|</(?:p|div|li)>", r" \g<0>", text))
    # A footnote's number, or a price that is struck out, would run into the price.
    page.strip_tags(["sup", "s", "del", "style", "script"])
    for margin in page.css("table.waffle th"):  # Google Sheets' letters and numbers of columns and rows
        margin.decompose()
    for cell in page.css("td:has(img[alt])") if "<img" in text else []:
        if re.fullmatch(r"[\d., ]+", _text(cell)):  # beside bare numbers, a picture is of a coin
            for icon in (icons := cell.css("img[alt]")):
                coin = re.sub(r"[\W\d_]+", " ", f" {icon.attributes['alt'] or ''} ")
                (icon.replace_with if icons[1:] else cell.insert_child)(coin)
    left_out = ["the text outside the tables"] if page.css_first(":is(p, li):not(table *)") else []
    left_out += ["what is commented out"] * ("<!--" in text)
    return Source(list(with_cards_joined(_tables(page))), " and ".join(left_out))


def _tables(page: LexborHTMLParser) -> list[Table]:
    tables, headings, prose, label, numbers = list[Table](), dict[str, str](), list[str](), "", count(1)
    uncaptioned = False
    for node in page.css("table, :is(h1, h2, h3, h4, h5, h6, p, li):not(table *)"):
        if (tag := node.tag or "") == "table":
            caption = [as_category(_text(each)) for each in node.iter() if each.tag == "caption"]
            titles = list(filter(None, [*headings.values(), label, *caption]))
            tables.append(Table(titles, [], prose, in_document=True))
            _read_rows(node, tables[-1], numbers)
            prose, label, uncaptioned = [], "", not label
        elif text := _text(node):
            prose.append(text)
            bare = re.sub(r"^(Table)?: ", "", text)  # Pandoc's caption, which may stand below its table
            if tag == "p" and bare != text and uncaptioned and not prose[1:]:
                tables[-1].titles.append(as_category(bare))
            elif tag == "p":
                label = _as_label(bare, bold=bare != text or bool(node.css_first("b, strong"))) or label
            elif tag != "li":
                headings = {its: it for its, it in headings.items() if its < tag} | {tag: as_category(text)}
                label = ""
    return tables


def _as_label(text: str, *, bold: bool) -> str:
    """A few bare words may name the table below them. Before a colon, three plain ones are a sentence."""
    words = found[1].strip() if (found := _LABEL.fullmatch(text[:200])) and text != "TODO" else ""
    on_coins = speaks_of_prices(words) and re.search(" (in|en|em) ", words)
    return words if (bold or words.count(" ") < 2 or text[-1:] not in ":：") and not on_coins else ""


def _with_html_tables(text: str) -> Iterator[str]:
    """The library's own rule would drop a cell too many, and miss a table whose ruled line is amiss."""
    text = _FRONT_MATTER.sub(lambda front: "\n" * front[0].count("\n"), text)
    text = _WIKI_LINK.sub(r"\1", _TAGS_BEFORE_A_BAR.sub("", text))
    text = _TABBED.sub(lambda lines: re.sub(r"(?m)^(?=.)|\t", "|", lines[0]), text)
    lines = enumerate(text.split("\n"), start=1)
    for barred, group in groupby(lines, lambda each: bool(_BARRED.match(each[1]))):
        block = list(group)
        if barred and (len(block) > 1 or block[0][1].startswith("|")):
            yield f"\n<table>{''.join(_row(*each) for each in block if not _RULE.match(each[1]))}</table>\n"
        else:
            # Only the start of prose is ever looked at, and rendering the rest is slow.
            yield from (line if ">" in line else line[:300] for _, line in block)


def _row(number: int, line: str) -> str:
    """Rendering is slow, so it is kept for the cells that have markup other than plain bold."""
    line, too_long = _BOLD.sub(r"\2", line).strip().lstrip("> "), limits.NOTE_LENGTH + 9
    cells = _BAR.split(line.removeprefix("|"))
    if _MARKUP.search(line):
        cells = [_MARKDOWN.renderInline(it[:too_long]) if _MARKUP.search(it) else it for it in cells]
    return f"<tr data-line={number}><td>{'<td>'.join(cells).removesuffix('<td>')}"


def _read_rows(node: LexborNode, table: Table, numbers: Iterator[int]) -> None:
    spanning: dict[int, tuple[int, str]] = {}  # by column: the last row that a cell reaches, and its text
    is_plain = not node.css_first("[colspan], [rowspan], td table")
    for at, row in enumerate(row for part in node.iter() for row in part.iter() if row.tag == "tr"):
        found = [cell for cell in row.iter() if cell.tag in ("td", "th")]
        line = row.attributes.get("data-line") or ""
        cells = list(map(_text, found)) if is_plain else _spread(found, at, spanning)
        table.append(int(line) if line.isdecimal() else next(numbers), cells)


def _spread(found: list[LexborNode], at: int, spanning: dict[int, tuple[int, str]]) -> list[str]:
    cells: list[str] = []
    for cell in [*found, None]:
        while (above := spanning.get(len(cells))) and above[0] >= at:
            cells.append(above[1])
        if cell:
            # A table within a cell is read in its own turn.
            texts = ["" if cell.css_first("table") else _text(cell)] + [""] * (_span(cell, "colspan") - 1)
            last = at + _span(cell, "rowspan") - 1
            spanning |= {column: (last, text) for column, text in enumerate(texts, len(cells))}
            cells += texts
    return cells


def _text(node: LexborNode) -> str:
    return _ORNAMENT.sub("", " ".join(node.text().split()))


def _span(cell: LexborNode, name: str) -> int:
    span = cell.attributes.get(name) or ""
    return int(span) if re.fullmatch(r"[1-9]\d?", span) else 1
