from tests.released import facts

print(*facts(), sep="\n")
