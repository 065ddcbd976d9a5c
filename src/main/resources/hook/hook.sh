#!/bin/sh
# Written by `countersign connect @AGENT@`. Hands one event to the console and prints its reply.
event=$1
case $event in @NEWS_EVENTS@) seconds=@NEWS_SECONDS@ ;; *) seconds=@CALL_SECONDS@ ;; esac
set -- -q -sf --noproxy '*' --max-time "$seconds" --unix-socket @SOCKET@ \
    -H Expect: -H Content-Type:application/json --data-binary @- "http://localhost/v1/hooks/@AGENT@?event=$event"

# curl runs in the background so that it, and with it the card, goes when the agent cancels the hook.
trap 'kill $! 2>/dev/null; exit 143' HUP INT TERM

if [ "$event" != @SCREEN_EVENT@ ]; then
    exec 3<&0
    curl "$@" <&3 2>/dev/null &
    wait $!
    exit 0
fi

# This event enforces refusals, so its payload is kept in case the console is down or dies.
payload=$(cat)
curl "$@" 2>/dev/null <<END &
$payload
END
wait $!
case $? in
0) exit 0 ;;
18) echo 'Countersign stopped in the middle of its reply.' >&2 && exit 2 ;;
esac
reply=$(printf '%s' "$payload" | env COUNTERSIGN_HOME=@HOME@ @LAUNCHER@ hook @AGENT@ --event "$event") ||
    reply=@UNCHECKED@
printf '%s\n' "$reply"
