"""Plays a house bot by long polling, and checks its commitments. Usage: python3 play.py [SERVER_URL]"""
import hashlib
import json
import random
import sys
import time
from urllib.error import HTTPError
from urllib.request import Request, urlopen

SERVER = (sys.argv[1] if len(sys.argv) > 1 else "http://127.0.0.1:3000").rstrip("/")


def call(method, path, body=None, token=None):
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    data = None if body is None else json.dumps(body).encode()
    with urlopen(Request(f"{SERVER}/v1{path}", data, headers, method=method), timeout=35) as response:
        return json.load(response)


def move(match, gesture, token):
    """A move names its round, so it is safe to send until it is answered."""
    path = f"/matches/{match['id']}/rounds/{match['round']}/move?wait=25"
    for _ in range(30):
        try:
            return call("PUT", path, {"gesture": gesture}, token)
        except HTTPError as error:
            if error.code < 500 and error.code != 429:
                sys.exit(json.load(error)["detail"])
            time.sleep(int(error.headers.get("Retry-After", 1)))
        except OSError:
            time.sleep(1)
    sys.exit("The server is not answering.")


token = call("POST", "/players", {"name": "python"})["token"]
match = call("POST", "/matches", {"bot": "champion"}, token)
gestures = call("GET", f"/matches/{match['id']}/rules")["gestures"]

while match["status"] == "playing":
    commitment = match["seats"][1]["commitment"]
    match = move(match, random.choice(gestures), token)
    last = match["last"]
    opened = f"{match['id']}:{last['round']}:{last['gestures'][1]}:{last['salt']}"
    if hashlib.sha256(opened.encode()).hexdigest() != commitment:
        sys.exit("The house did not play what it committed to.")
    print(f"Round {last['round']}: {last['reason']}")

print(f"The match is {match['status']}.")
