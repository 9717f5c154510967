"""An engine that needs no package: it answers each line with one of the line's turns."""
import json
import random
import sys

for line in sys.stdin:
    print(json.dumps(random.choice(json.loads(line)["turns"])), flush=True)
