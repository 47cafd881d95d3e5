"""The tables of a Markdown or HTML document, each under its heading."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block.table import escapedSplit
from selectolax.lexbor import LexborHTMLParser, LexborNode

from gm_tool import limits
from gm_tool.exchange.headings import PRICE_WORD, plain
from gm_tool.exchange.tables import Source, Table, refuse_if_long

_RULE = re.compile(r"[\s>|+:=]*[-=][\s|+:=-]*")
_INDENT = re.compile(r"^\s*[~•↳└–—-]+ (?=[^\W\d])")
_NUMBERING = re.compile(r"^\d+\.[\d.]* ")
_BOLD = re.compile(r"\*\*([^*=]{1,60})(?<!\.)\*\*(?: ?[(（][^)）]*[)）])?[:：]?")
_CAPTION = re.compile(r"(?:[^\W\d_]{1,30}\b ?){1,3}\n\n?\|")  # a few bare words just above a table
_MARKUP = re.compile(r"[*_`\[<&\\]|~~")


def from_document(text: str) -> Source:
    refuse_if_long(max(text.count("<tr"), text.count("\n|")))
    reader = _Reader()
    if re.match(r"(?i)\s*<(!doctype|html|meta|\?xml|body)", text):
        reader.read_html(text)
    else:
        reader.read_markdown(text)
    prose = reader.prose or any(table.prose for table in reader.tables)
    return Source(reader.tables, "the text outside the tables" if prose else "")


class _Reader:
    def __init__(self) -> None:
        self.tables: list[Table] = []
        self.prose: list[str] = []
        self._headings: dict[str, str] = {}  # those that we are under, by tag
        self._rows = 0
        # Few cells have any markup, so the blocks are found first and only those cells are parsed.
        self._blocks = MarkdownIt().enable("table").disable(["code", "lheading", "inline"])
        self._inline = MarkdownIt().enable("strikethrough")

    def read_markdown(self, text: str) -> None:
        # Markdown ends a block at a blank line, which an HTML table may have.
        text = re.sub(
            r"(?is)<table\b.*?(</table>|\Z)", lambda it: re.sub(r"\n(?=\s*?\n)", "\n<!---->", it[0]), text
        )
        lines, table = text.split("\n"), None
        for token in self._blocks.parse(text):
            if token.type not in ("heading_open", "html_block", "table_open", "paragraph_open", "fence"):
                continue
            first, last = token.map or (0, 0)
            block, before, table = lines[first:last], table, None
            ruled = any("|" in line and _RULE.fullmatch(line) for line in block)
            if token.type == "heading_open":
                self._head(token.tag, self._plain(block[0].strip("# ")))
            elif token.type == "html_block":
                self.read_html(token.content)
            elif ruled or any(line.lstrip().startswith("|") for line in block):
                # Also what is nearly a table: drawn as a grid, with no rule, or broken by a blank line.
                table = before if before and not ruled else self._new_table()
                for number, line in enumerate(block, start=first + 1):
                    if "|" not in line and not _RULE.fullmatch(line):
                        self.prose.append(line)
                    elif not _RULE.fullmatch(line):
                        inner = re.sub(r"^[\s>]*\||(?<!\\)\|$", "", line.rstrip())
                        table.append(number, [self._plain(cell) for cell in escapedSplit(inner)])
            elif bold := _BOLD.fullmatch("\n".join(block).strip()):
                self._head("h7", bold[1])
                self.prose += [] if bold[0].endswith("**") else block  # its remark may name the coin
            elif _CAPTION.match("\n".join(lines[first : last + 2])) and not PRICE_WORD.search(
                plain(block[0])
            ):
                self._head("h7", block[0].strip())
            else:
                self.prose.append(" ".join(block).strip("> "))

    def read_html(self, html: str) -> None:
        for node in _parsed(html).css("h1, h2, h3, h4, h5, h6, p, table"):
            if node.tag == "table":
                self._read_table(node)
            elif node.tag != "p":
                self._head(node.tag or "", _text(node))
            elif node.parent and node.parent.tag not in ("td", "th"):
                self.prose.append(_text(node))

    def _read_table(self, node: LexborNode) -> None:
        table = self._new_table()
        spanning: dict[tuple[int, int], str] = {}
        for part in node.iter():
            if part.tag == "caption":
                table.titles.append(_text(part).removeprefix("Table: "))
            for row in (row for row in part.iter() if row.tag == "tr"):
                self._rows += 1
                cells: list[str] = []
                for cell in (cell for cell in row.iter() if cell.tag in ("td", "th")):
                    while (self._rows, len(cells)) in spanning:
                        cells.append(spanning.pop((self._rows, len(cells))))
                    # A table within a cell is read in its own turn.
                    texts = ["" if cell.css_first("table") else _text(cell)]
                    for text in texts + [""] * (_span(cell, "colspan") - 1):
                        for below in range(1, _span(cell, "rowspan")):
                            spanning[self._rows + below, len(cells)] = text
                        cells.append(text)
                while (self._rows, len(cells)) in spanning:
                    cells.append(spanning.pop((self._rows, len(cells))))
                table.append(self._rows, cells)

    def _head(self, tag: str, text: str) -> None:
        # A first-level heading names the document rather than a kind of goods.
        title = "" if tag == "h1" else _NUMBERING.sub("", text).removesuffix("[edit]")[: limits.NAME_LENGTH]
        self._headings = {its: each for its, each in self._headings.items() if its < tag} | {tag: title}
        self.prose += [text] if PRICE_WORD.search(plain(text)) else []

    def _new_table(self) -> Table:
        self.tables.append(Table([*self._headings.values()], [], self.prose))
        self.prose = []
        return self.tables[-1]

    def _plain(self, cell: str) -> str:
        cell = _INDENT.sub("", cell)
        if not _MARKUP.search(cell):
            return cell
        body = _parsed(self._inline.renderInline(cell[: limits.NOTE_LENGTH + 1].strip())).body
        return _text(body) if body else ""


def _parsed(html: str) -> LexborHTMLParser:
    page = LexborHTMLParser(re.sub(r"(?i)<br\b|</(?:p|div|li)>", r" \g<0>", html))
    # A footnote's number, or a price that is struck out, would run into the price.
    page.strip_tags(["sup", "s", "del", "style", "script"])
    return page


def _text(node: LexborNode) -> str:
    return " ".join(node.text().split())


def _span(cell: LexborNode, name: str) -> int:
    span = cell.attributes.get(name) or ""
    return int(span) if re.fullmatch(r"[1-9]\d?", span) else 1
