#!/bin/sh
# Two players, one invite and a whole match, with curl. Usage: sh play.sh [SERVER_URL]
set -eu
server=${1:-http://127.0.0.1:3000}

call() { # METHOD PATH TOKEN BODY
  curl --silent --show-error --fail -X "$1" "${server%/}/v1$2" -H "Authorization: Bearer $3" -d "$4"
}

# The first text field of that name. A real client would use a JSON parser, such as jq.
field() { grep -o "\"$1\":\"[^\"]*" | head -n 1 | cut -d '"' -f 4 | grep .; }

host=$(call POST /players '' '{"name":"host"}' | field token)
guest=$(call POST /players '' '{"name":"guest"}' | field token)
invite=$(call POST /matches "$host" '{"firstTo":2}' | field invite)
id=$(call POST /matches/join "$guest" "{\"invite\":\"$invite\"}" | field id)

round=0
for gesture in scissors rock scissors; do
  round=$((round + 1))
  call PUT "/matches/$id/rounds/$round/move" "$host" '{"gesture":"rock"}' >/dev/null
  match=$(call PUT "/matches/$id/rounds/$round/move" "$guest" "{\"gesture\":\"$gesture\"}")
  echo "Round $round: $(printf %s "$match" | field reason)"
done
echo "The match is $(printf %s "$match" | field status)."
