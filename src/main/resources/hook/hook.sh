#!/bin/sh
# Written by `countersign connect @AGENT@`. Hands one event to the console and prints its reply.
event=$1
# News names this process, by which the console finds the agent's and learns when that is killed.
case $event in
@FOLLOW_UP_EVENTS@) seconds=@NEWS_SECONDS@ sender= ;;
@NEWS_EVENTS@) seconds=@NEWS_SECONDS@ sender="&pid=$$&ppid=$PPID" ;;
*) seconds=@CALL_SECONDS@ sender= ;;
esac
set -- -q -sf --noproxy '*' --max-time "$seconds" --unix-socket @SOCKET@ \
    -H Expect: -H Content-Type:application/json --data-binary @- "http://localhost/v1/hooks/@AGENT@?event=$event$sender"

# Only ever run in a subshell.
read_payload() {
    @PAYLOAD_READER@
}

# The agent does not wait for the console to hear what became of a call.
case $event in @FOLLOW_UP_EVENTS@)
    unset payload
    payload=$(read_payload)
    { printf '%s' "$payload" | curl "$@"; } >/dev/null 2>&1 &
    exit 0
    ;;
esac

# curl runs in the background so that it, and with it the card, goes when the agent cancels the hook.
trap 'kill $curl $watcher 2>/dev/null; exit 143' HUP INT TERM

# An agent may leave its hook waiting when it is interrupted, and say so only in its transcript.
interrupted() {
    mark=@INTERRUPTION_MARK@
    [ -n "$mark" ] || return 1
    transcript=$(printf '%.8192s' "$payload" | grep -o '"transcript_path": *"[^"]*' | head -n 1 | cut -d '"' -f 4)
    [ -f "$transcript" ] && tail -n 2 "$transcript" | grep -qF "$mark"
}

# No signal comes when the agent dies, and none can be caught when Codex kills the hook.
await_curl() {
    curl=$!
    agent=${COUNTERSIGN_AGENT_PID:-$PPID}
    kill -0 "$agent" 2>/dev/null || agent=$$
    { while sleep 1 && kill -0 $$ && kill -0 "$agent" && ! interrupted; do :; done; kill $curl; } >/dev/null 2>&1 &
    watcher=$!
    wait $curl 2>/dev/null
    status=$?
    kill $watcher 2>/dev/null
}

if [ "$event" != @SCREEN_EVENT@ ]; then
    exec 3<&0
    read_payload <&3 2>/dev/null | curl "$@" 2>/dev/null &
    await_curl
    exit 0
fi

# This event enforces refusals, so its payload is kept in case the console is down or dies.
# It goes through a pipe, as some shells would write a here-document to a file, and is never exported.
unset payload reply
payload=$(read_payload)
status=
if [ -S @SOCKET@ ]; then
    printf '%s' "$payload" 2>/dev/null | curl "$@" 2>/dev/null &
    await_curl
fi

# With the console closed, the first call leaves a process behind, which spares the others the start of a JVM.
ask_standby() {
    [ -S @STANDBY@ ] || return 7
    reply=$(printf '%s' "$payload" | curl -q -sf --noproxy '*' --max-time @NEWS_SECONDS@ --unix-socket @STANDBY@ \
        -H Expect: --data-binary @- http://localhost/v1/hooks/@AGENT@) && printf '%s\n' "$reply" && exit 0
} 2>/dev/null

# Returns only without an answer. curl's 7 is "nothing listens".
use_standby() {
    ask_standby
    [ $? = 7 ] || return
    (cd / && exec $(command -v setsid) env COUNTERSIGN_HOME=@HOME@ @LAUNCHER@ hook --standby) </dev/null >/dev/null 2>&1 &
    tries=250
    while [ $((tries -= 1)) -gt 0 ] && sleep 0.02 && kill -0 $! 2>/dev/null; do
        ask_standby
        [ $? = 7 ] || return
    done
}

case $status in
0) exit 0 ;;
18) echo 'Countersign stopped in the middle of its reply.' >&2 && exit 2 ;;
143) printf '%s\n' @WITHDRAWN@ && exit 0 ;;
28 | 52 | 55 | 56) set -- --unanswered ;;
*) set -- && use_standby ;;
esac
reply=$(printf '%s' "$payload" | env COUNTERSIGN_HOME=@HOME@ @LAUNCHER@ hook @AGENT@ --event "$event" "$@") ||
    reply=@UNCHECKED@
printf '%s\n' "$reply"
