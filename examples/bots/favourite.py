"""Beats the gesture that its opponent has played most."""
import json
import random
import sys
from collections import Counter

sys.stdin.reconfigure(encoding="utf-8")
sys.stdout.reconfigure(encoding="utf-8")

game = json.loads(sys.stdin.readline())
random.seed(game["seed"])
seen = Counter()

# Without flush=True the answer would sit in a buffer, and the match would wait for it.
print(random.choice(game["gestures"]), flush=True)
for line in sys.stdin:
    seen[line.strip()] += 1
    favourite = seen.most_common(1)[0][0]
    winners = [gesture for gesture, losers in game["beats"].items() if favourite in losers]
    print(random.choice(winners or [favourite]), flush=True)
