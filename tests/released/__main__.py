from pathlib import Path

from tests.released import facts, shown_in

pages = Path(__file__).parents[2].glob("docs/**/*.md")
print(*shown_in("\n".join(page.read_text("utf-8") for page in pages), facts()), sep="\n")
