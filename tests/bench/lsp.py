"""Times the language server: lsp.py PROGRAM SPEC NAME.

Each request follows an edit, so its time includes reading the spec again.
"""
import json
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

ROUNDS = 20
TARGET_MS = 100


class Editor:
    def __init__(self, program: str) -> None:
        self.server = subprocess.Popen(
            [program, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )

    def send(self, method: str, parameters: Any, **fields: int) -> None:
        assert self.server.stdin
        message = {"jsonrpc": "2.0", "method": method, "params": parameters}
        body = json.dumps(message | fields).encode()
        self.server.stdin.write(b"Content-Length: %d\r\n\r\n" % len(body))
        self.server.stdin.write(body)

    def await_field(self, field: str) -> Any:
        assert self.server.stdin and self.server.stdout
        self.server.stdin.flush()
        while True:
            length = int(self.server.stdout.readline().split()[1])
            self.server.stdout.readline()
            message = json.loads(self.server.stdout.read(length))
            assert "error" not in message, message
            if field in message:
                return message[field]

    def ask(self, method: str, parameters: Any) -> Any:
        self.send(method, parameters, id=1)
        return self.await_field("result")


def report(what: str, seconds: list[float]) -> None:
    median, worst = statistics.median(seconds) * 1000, max(seconds) * 1000
    print(f"{what:46} {median:9.1f} {worst:9.1f} {TARGET_MS:9}")


def main(program: str, spec: Path, name: str) -> None:
    text = spec.read_text()
    document = {"uri": spec.as_uri()}
    line = text.count("\n")
    parameters = {
        "textDocument": document,
        "position": {"line": line, "character": len(":- show ")},
        "range": dict.fromkeys(("start", "end"), {"line": line, "character": 0}),
        "context": {"includeDeclaration": True},
        "newName": "renamed",
    }
    editor = Editor(program)
    editor.ask("initialize", {"rootUri": Path.cwd().as_uri()})
    print(f"\n{'Language server on ' + spec.name:46} median ms  worst ms    target")

    start = time.perf_counter()
    editor.send("textDocument/didOpen", {"textDocument": document | {"text": text}})
    assert editor.await_field("params")["diagnostics"] == []
    report("open", [time.perf_counter() - start])

    # The misspelt name gives a diagnostic, and a quick fix.
    change = {"text": f"{text}:- show {name}. :- show {name}x.\n"}
    for feature in (
        "diagnostics", "definition", "hover", "completion", "documentSymbol",
        "codeAction", "references", "rename",
    ):
        seconds = []
        for _ in range(ROUNDS):
            start = time.perf_counter()
            editor.send(
                "textDocument/didChange",
                {"textDocument": document, "contentChanges": [change]},
            )
            if feature == "diagnostics":
                assert editor.await_field("params")["diagnostics"]
            else:
                answer = editor.ask("textDocument/" + feature, parameters)
                assert answer or feature == "documentSymbol", feature
            seconds.append(time.perf_counter() - start)
        report(feature, seconds)

    editor.ask("shutdown", None)
    editor.send("exit", None)
    editor.server.communicate()


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]).resolve(), sys.argv[3])
