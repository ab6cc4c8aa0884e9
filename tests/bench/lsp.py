"""Times the language server: lsp.py PROGRAM SPEC NAME.

Each request follows an edit, so its time includes reading the spec again. The server's
own time on a processor tells how much of a wait was due to other processes.
"""
import json
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

ROUNDS = 20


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

    def clocks(self) -> tuple[float, float]:
        """In milliseconds: the wall's, and the server's time on a processor."""
        nanoseconds = Path(f"/proc/{self.server.pid}/schedstat").read_text().split()[0]
        return time.perf_counter() * 1000, int(nanoseconds) / 1e6

    def since(self, start: tuple[float, float]) -> tuple[float, float]:
        wall, processor = self.clocks()
        return wall - start[0], processor - start[1]


def report(what: str, times: list[tuple[float, float]]) -> None:
    wall, processor = zip(*times)
    print(f"{what:46} {statistics.median(wall):9.1f} {max(wall):9.1f} {max(processor):9.1f}")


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
    print(f"\n{'Editing ' + spec.name + ' (target: 100 ms)':46} median ms  worst ms worst CPU")

    start = editor.clocks()
    editor.send("textDocument/didOpen", {"textDocument": document | {"text": text}})
    assert editor.await_field("params")["diagnostics"] == []
    report("open", [editor.since(start)])

    # The server uses a pause to find the specs of the query files nearby.
    time.sleep(2)

    # The misspelt name gives a diagnostic, and a quick fix.
    change = {"text": f"{text}:- show {name}. :- query 0: {name}x.\n"}
    for feature in (
        "diagnostics", "definition", "hover", "completion", "documentSymbol",
        "codeAction", "references", "rename",
    ):
        times = []
        for _ in range(ROUNDS):
            start = editor.clocks()
            editor.send(
                "textDocument/didChange",
                {"textDocument": document, "contentChanges": [change]},
            )
            if feature == "diagnostics":
                assert editor.await_field("params")["diagnostics"]
            else:
                assert editor.ask("textDocument/" + feature, parameters), feature
            times.append(editor.since(start))
        report(feature, times)

    start = editor.clocks()
    editor.send("textDocument/didSave", {"textDocument": document})
    assert editor.ask("textDocument/references", parameters)
    report("references, with no pause after a save", [editor.since(start)])

    editor.ask("shutdown", None)
    editor.send("exit", None)
    editor.server.communicate()


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]).resolve(), sys.argv[3])
