# A message of the language server, as short lines. Places are LINE:CHARACTER, from 0.
def span: "\(.start.line):\(.start.character)-\(.end.line):\(.end.character)";
def location: "\(.uri) \(.range | span)";
def edits: .changes | to_entries[] | .key + " " + (.value | map("\(.range | span)=\(.newText | tojson)") | join(" "));
def diagnostic:
    "\(.range | span) \(.code // "error"): \(.message)" + (.relatedInformation | map(" [\(.location | location)]") | join(""));

if .id == "initialize" and .result or .id == "shutdown" or .id == "settle" then empty
elif .error then "\(.id) fails with \(.error.code): \(.error.message)"
elif .method == "window/logMessage" then .params.message
elif .method then .params | .uri + " " + (if .diagnostics == [] then "is clean" else .diagnostics[] | diagnostic end)
elif .result == null or .result == [] then "\(.id): nothing"
elif .id == "hover" then .result.contents.value
elif .id == "completion" then "completion \(.result[0].textEdit.range | span): " + (.result | map(.label) | join(" ")) + " ."
elif .id == "documentSymbol" then .result[] | "\(.containerName // "law") \(.name) \(.kind) \(.location.range | span)"
elif .id == "codeAction" then .result[] | "\(.title): \(.edit | edits)"
elif .id == "rename" then .result | "rename \(edits)"
elif .id == "prepareRename" then "prepareRename \(.result | span)"
else "\(.id): " + (.result | map(location) | join(", "))
end
