"""Proves a property of a spec, and then audits a log by it, through ctypes.

    python3 audit.py libcplusc.so.0 SPEC LOG PROPERTY FORMULA
"""
import ctypes
import json
import sys
from contextlib import ExitStack
from ctypes import c_bool, c_char_p, c_int, c_size_t, c_void_p
from pathlib import Path
from typing import Any

OK, BAD_INPUT = 0, 2
Writer = ctypes.CFUNCTYPE(None, c_void_p, c_size_t, c_void_p)

# The result and the parameters of each function, as in cplusc.h.
PROTOTYPES: dict[str, tuple[Any, ...]] = {
    "spec_new": (c_void_p,),
    "spec_free": (None, c_void_p),
    "spec_on_diagnostic": (None, c_void_p, Writer, c_void_p),
    "spec_set": (c_int, c_void_p, c_char_p, c_char_p),
    "spec_add_file": (None, c_void_p, c_int, c_char_p),
    "spec_add_questions": (c_int, c_void_p, c_char_p, c_char_p, c_size_t),
    "query_count": (c_size_t, c_void_p),
    "check": (c_void_p, c_void_p, c_size_t),
    "result_verdict": (c_char_p, c_void_p),
    "result_free": (None, c_void_p),
    "run_new": (c_void_p, c_void_p, c_char_p, Writer, c_void_p),
    "run_free": (None, c_void_p),
    "run_use_log": (c_int, c_void_p, c_bool),
    "run_feed": (c_bool, c_void_p, c_char_p, c_size_t, c_bool),
    "run_finish": (c_int, c_void_p, c_char_p),
    "run_which": (c_void_p, c_void_p, c_char_p),
    "table_status": (c_int, c_void_p),
    "table_rows": (c_size_t, c_void_p),
    "table_heading": (c_char_p, c_void_p, c_size_t),
    "table_cell": (c_char_p, c_void_p, c_size_t, c_char_p),
    "table_free": (None, c_void_p),
}


def load(path: str) -> ctypes.CDLL:
    library = ctypes.CDLL(path)
    for name, (result, *parameters) in PROTOTYPES.items():
        function = getattr(library, "cplusc_" + name)
        function.restype, function.argtypes = result, parameters
    return library


def prove(lib: ctypes.CDLL, spec: int, clauses: str) -> str:
    text = f":- property {clauses}.".encode()
    if lib.cplusc_spec_add_questions(spec, b"property", text, len(text)) != OK:
        sys.exit(BAD_INPUT)
    result = lib.cplusc_check(spec, lib.cplusc_query_count(spec) - 1)
    verdict: bytes = lib.cplusc_result_verdict(result)
    lib.cplusc_result_free(result)
    return verdict.decode()


def which(lib: ctypes.CDLL, run: int, formula: str) -> list[dict[str, str]]:
    table = lib.cplusc_run_which(run, formula.encode())
    status = lib.cplusc_table_status(table)
    names: list[bytes] = []
    while name := lib.cplusc_table_heading(table, len(names)):
        names.append(name)
    answers = [
        {n.decode(): lib.cplusc_table_cell(table, row, n).decode() for n in names}
        for row in range(lib.cplusc_table_rows(table))
    ]
    lib.cplusc_table_free(table)
    if status != OK:
        sys.exit(status)
    return answers


def main(library: str, spec_path: str, log: str, clauses: str, formula: str) -> int:
    lib = load(library)
    report = bytearray()
    # These must stay alive for as long as the library may call them.
    complain = Writer(lambda text, n, _: sys.stderr.buffer.write(ctypes.string_at(text, n)))
    collect = Writer(lambda text, n, _: report.extend(ctypes.string_at(text, n)))

    with ExitStack() as cleanup:
        spec = lib.cplusc_spec_new()
        cleanup.callback(lib.cplusc_spec_free, spec)
        lib.cplusc_spec_on_diagnostic(spec, complain, None)
        for setting in (b"format", b"json"), (b"only", b"violations"), (b"timeout", b"60"):
            lib.cplusc_spec_set(spec, *setting)
        lib.cplusc_spec_add_file(spec, 0, spec_path.encode())
        print("property:", prove(lib, spec, clauses))

        run = lib.cplusc_run_new(spec, log.encode(), collect, None)
        cleanup.callback(lib.cplusc_run_free, run)
        if lib.cplusc_run_use_log(run, False) != OK:
            return BAD_INPUT
        rows = Path(log).read_bytes()
        lib.cplusc_run_feed(run, rows, len(rows), False)
        status: int = lib.cplusc_run_finish(run, None)
        for finding in map(json.loads, report.splitlines()):
            print("finding:", finding)
        print("at the end:", which(lib, run, formula))
    return status


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) == 6 else __doc__)
