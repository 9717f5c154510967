import random
import battisi


def choose(position: battisi.Position) -> battisi.Turn:
    return random.choice(position.turns())


battisi.run(choose)
