"""The manual's numbered rules, for a code such as H4 to link to."""

import re
from functools import cache
from pathlib import Path

from martians_sim.report.web.markup import Content, joined, stylesheet, tag

ADDRESS = "rules"
_CODE = re.compile(r"\b([A-Z]\d{1,2})\b(?!-[NESW])")  # R2-N is a space
_STYLE = """body { max-width: 900px; margin: auto; padding: 24px 24px 70vh; }
h2 { margin-top: 28px; } .listing { margin-top: 10px; } :target { background: #FFF1CF; }
tr { scroll-margin-top: 30vh; }
.listing :is(td, th) { overflow-wrap: normal; vertical-align: top; }"""

# The sanitiser takes a link's `target` out, and the rules would then replace the workbench.
OPEN_BESIDE = f"""<script>addEventListener("click", (event) => {{
    event.target.closest('a[href^="{ADDRESS}#"]')?.setAttribute("target", "{ADDRESS}");
}})</script>"""

Table = list[list[str]]


@cache
def _sections() -> dict[str, list[Table]]:
    """The tables under each heading that has numbered rules, without their column of keys."""
    package = Path(__file__).parents[1]
    installed = package / "reference" / "rules.md"
    file = installed if installed.exists() else package.parent / "docs" / "reference" / "rules.md"
    sections = {}
    for part in re.split(r"^#+ ", file.read_text("utf-8"), flags=re.MULTILINE):
        title, *blocks = part.split("\n\n")
        tables = [_table(block) for block in blocks if block.startswith("|")]
        if any(table[0][0] == "Code" for table in tables):
            sections[title] = tables
    return sections


def _table(markdown: str) -> Table:
    headings, _, *rows = (line.split("|")[1:-1] for line in markdown.strip().splitlines())
    kept = [column for column, heading in enumerate(headings) if heading.strip() != "Key"]
    return [
        [re.sub("[`*]", "", row[column]).replace("_", " ").strip() for column in kept]
        for row in (headings, *rows)
    ]


@cache
def _rules() -> dict[str, str]:
    tables = (table for each in _sections().values() for table in each if table[0][0] == "Code")
    return {code: rule for table in tables for code, rule, *_ in table[1:]}


def with_links(text: str) -> Content:
    """The text, with each rule's code as a link."""
    return [
        tag("a", piece, href=f"{ADDRESS}#{piece}", title=_rules()[piece])
        if piece in _rules()
        else piece
        for piece in _CODE.split(text)
    ]


def page() -> str:
    def table(rows: Table) -> Content:
        body = (
            tag("tr", (tag("td", with_links(c) if n else c) for n, c in enumerate(row)), id=code)
            for row in rows[1:]
            for code in [row[0] if row[0] in _rules() else None]
        )
        return tag("table.listing", tag("tr", (tag("th", cell) for cell in rows[0])), body)

    title = "The rules as simulated"
    sections = ((tag("h2", name), map(table, tables)) for name, tables in _sections().items())
    return (
        f'<!doctype html><html lang="en"><meta charset="utf-8"><title>{title}</title>'
        f"<style>{stylesheet()}{_STYLE}</style>{joined([tag('h1', title), sections])}</html>"
    )
