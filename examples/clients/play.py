"""Plays a house bot by long polling, and checks its commitments. Usage: python3 play.py [SERVER_URL]"""
import hashlib
import json
import random
import sys
import time
import uuid
from http.client import HTTPException
from urllib.error import HTTPError
from urllib.request import Request, urlopen

WAIT_SECONDS = 25
RETRY_SECONDS = 1


class Failure(Exception):
    def __init__(self, code, detail):
        super().__init__(detail)
        self.code = code


class Client:
    def __init__(self, server, token=None):
        self.server = server.rstrip("/")
        self.token = token

    def call(self, method, path, body=None):
        """Sends a request until it is answered. A try whose answer was lost may still have taken effect."""
        headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        data = None if body is None else json.dumps(body).encode()
        request = Request(f"{self.server}/v1{path}", data, headers, method=method)
        for _ in range(30):
            try:
                response, answer = send(request)
            except (OSError, HTTPException, ValueError):
                # No answer came, or half of one, or a proxy's error page.
                time.sleep(RETRY_SECONDS)
                continue
            if response.status < 400:
                return answer
            if response.status < 500 and response.status != 429:
                raise Failure(answer.get("code"), answer.get("detail"))
            retry_after = response.headers.get("Retry-After", "")
            time.sleep(int(retry_after) if retry_after.isdigit() else RETRY_SECONDS)
        raise Failure("offline", "The server is not answering.")

    def create_match(self, **settings):
        """The requestId makes a second try give the same match."""
        return self.call("POST", "/matches", {"requestId": uuid.uuid4().hex, **settings})

    def move(self, match, gesture):
        """Gives the match once the round is over, or as it is when the wait runs out."""
        path = f"/matches/{match['id']}"
        try:
            return self.call("PUT", f"{path}/rounds/{match['round']}/move?wait={WAIT_SECONDS}", {"gesture": gesture})
        except Failure as failure:
            if failure.code != "match-over":
                raise
            # The clock ran out, or the opponent resigned, before the move arrived.
            return self.call("GET", path)

    def next_change(self, match):
        return self.call("GET", f"/matches/{match['id']}?after={match['version']}&wait={WAIT_SECONDS}")


def send(request):
    try:
        response = urlopen(request, timeout=WAIT_SECONDS + 10)
    except HTTPError as error:
        response = error
    with response:
        return response, json.load(response)


def play(client, match, choose, show=print):
    """Plays the gestures that choose() gives until the match ends, and returns the finished match."""
    opponent = 1 if match["you"]["seat"] == 1 else 0
    commitment = None
    while match["status"] != "finished":
        last = match["last"]
        if match["status"] == "playing" and match["you"]["gesture"] is None:
            # Only a house bot has a commitment, and it proves something only if it is kept from before the move.
            commitment = match["seats"][opponent]["commitment"]
            match = client.move(match, choose())
        else:
            match = client.next_change(match)
        if match["last"] != last:
            if commitment:
                check(commitment, match, opponent)
            show(f"Round {match['last']['round']}: {match['last']['reason']}")
    return match


def check(commitment, match, opponent):
    last = match["last"]
    opened = f"{match['id']}:{last['round']}:{last['gestures'][opponent]}:{last['salt']}"
    if hashlib.sha256(opened.encode()).hexdigest() != commitment:
        raise Failure("broken-commitment", "The house did not play what it committed to.")


def main(server="http://127.0.0.1:3000"):
    client = Client(server)
    client.token = client.call("POST", "/players", {"name": "python"})["token"]
    match = client.create_match(bot="champion")
    gestures = client.call("GET", f"/matches/{match['id']}/rules")["gestures"]
    match = play(client, match, lambda: random.choice(gestures))
    print(f"The match is {match['status']}.")


if __name__ == "__main__":
    try:
        main(*sys.argv[1:2])
    except Failure as failure:
        sys.exit(str(failure))
