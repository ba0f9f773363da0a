from tests.golden import GAMES, path_of, story

for game in GAMES:
    path_of(*game).write_text(story(*game), encoding="utf-8", newline="\n")
