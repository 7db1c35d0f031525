"""The Python example's side of clients.test.ts."""
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2] / "examples" / "clients"))
import play

play.RETRY_SECONDS = 0.3


def play_out(client, match, gesture):
    return play.play(client, match, lambda: gesture, show=lambda line: None)


def report(match):
    print(match["origin"], match["result"]["by"])
    return match


def conform(host, guest):
    def duel(hosted, joined):
        with ThreadPoolExecutor() as pool:
            ends = list(pool.map(play_out, [host, guest], [hosted, joined], ["rock", "paper"]))
        return report(ends[0])

    report(play_out(host, host.create_match(bot="champion", rounds=6), "rock"))
    invite = host.create_match()
    seats = duel(invite, guest.call("POST", "/matches/join", {"invite": invite["you"]["invite"]}))["seats"]
    challenge = host.create_match(opponent=seats[1]["id"])
    duel(challenge, guest.call("POST", f"/matches/{challenge['id']}/accept"))
    quick = duel(host.call("POST", "/matches/quick"), guest.call("POST", "/matches/quick"))
    rematch = f"/matches/{quick['id']}/rematch"
    duel(host.call("POST", rematch), guest.call("POST", rematch))
    try:
        play_out(host, host.create_match(bot="random", moveSeconds=777), "rock")
    except play.Failure as failure:
        print(failure.code)


def outwait(host, guest):
    """The guest plays from seat 2, and the host does nothing until the guest's wait has run out twice."""
    play.WAIT_SECONDS = 0

    def start(**settings):
        return guest.call("POST", "/matches/join", {"invite": host.create_match(**settings)["you"]["invite"]})

    def resign(match):
        host.call("POST", f"/matches/{match['id']}/resign")

    class Guest(play.Client):
        def next_change(self, match):
            match = super().next_change(match)
            if match["round"] == 1:
                host.move(match, "rock")
            else:
                resign(match)
            return match

    report(play.play(Guest(guest.server, guest.token), start(), lambda: "paper"))

    ended_before_move = start()
    resign(ended_before_move)
    report(play.play(guest, ended_before_move, lambda: "paper"))

    play.WAIT_SECONDS = 1
    unattended = start(moveSeconds=1)
    play.play(guest, unattended, lambda: "paper")
    print(guest.call("GET", f"/matches/{unattended['id']}")["status"])


name, url, *tokens = sys.argv[1:]
{"conform": conform, "outwait": outwait}[name](*(play.Client(url, token) for token in tokens))
