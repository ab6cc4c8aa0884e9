# For cases on the raw protocol. A script sources this, and pipes messages into `serve`.

# send TEXT
send() { printf 'Content-Length: %d\r\n\r\n%s' "$(printf %s "$1" | wc -c)" "$1"; }

# notify METHOD PARAMETERS, and request METHOD PARAMETERS. A request's id is its method.
notify() { send "{\"jsonrpc\": \"2.0\", \"method\": \"$1\", \"params\": $2}"; }
request() { send "{\"jsonrpc\": \"2.0\", \"id\": \"${1#*/}\", \"method\": \"$1\", \"params\": $2}"; }

uri() { jq -n --arg path "$(realpath -ms "$1")" '"file://" + ($path | split("/") | map(@uri) | join("/"))'; }
document() { printf '"textDocument": {"uri": %s%s}' "$(uri "$1")" "${2:-}"; }
position() { printf '{"line": %d, "character": %d}' "${1%:*}" "${1#*:}"; }
range() { printf '"range": {"start": %s, "end": %s}' "$(position "$1")" "$(position "$2")"; }

begin() { request initialize "{\"rootUri\": $(uri .), \"capabilities\": {}}"; }
end() { request shutdown null; notify exit null; }

# edit FILE [FILE-WITH-THE-BUFFER]
edit() { notify textDocument/didOpen "{$(document "$1" ", \"version\": 1, \"text\": $(jq -Rs . <"${2:-$1}")")}"; }
close() { notify textDocument/didClose "{$(document "$1")}"; }

# change FILE FROM TO JSON-STRING, with places as LINE:CHARACTER from 0.
change() {
    notify textDocument/didChange "{$(document "$1" ', "version": 2'), \"contentChanges\": [{$(range "$2" "$3"), \"text\": $4}]}"
}

# ask FEATURE FILE PLACE [MORE-PARAMETERS]
ask() { request "textDocument/$1" "{$(document "$2"), \"position\": $(position "$3"), $(range "$3" "$3")${4:+, $4}}"; }

# The server publishes its diagnostics by the next request at the latest.
settle() { request settle null; }

# The server's messages as JSON, one a line, with URIs relative to this folder.
messages() {
    tr -d '\r' | sed -e 's/Content-Length: [0-9]*$//' -e "s|$(uri . | tr -d '"')/||g" | jq -c .
}

# serve [OPTION...]: runs a session with the messages on standard input, and prints a line for each
# thing that the server says.
serve() {
    # From a pipe, the messages would come in bursts that differ from run to run.
    { begin; cat; end; } >session
    { cplusc lsp "$@" <session || echo "{\"error\": {\"code\": $?}}"; } | messages | jq -rf "$ROOT/tests/editors/summary.jq"
}
