from tests.games import REFEREED
from tests.golden import PLAYED, path_of, sheet, story

for game in PLAYED:
    path_of(*game).write_text(story(*game), encoding="utf-8", newline="\n")
for name in REFEREED:
    path_of(name, "score").write_text(sheet(name), encoding="utf-8", newline="\n")
