"""Measures how long a check outlasts its time limit: cancel.py LIBRARY.

The limit grows from call to call, so that it falls in each stage from parsing on.
"""
import ctypes
import sys
import time
from pathlib import Path

PIGEONS = """:- variables P, Q :: 1..14; H :: 1..13.
    :- constants at(1..14) :: inertialFluent(1..13).
    constraint -(at(P)=H & at(Q)=H) where P < Q. :- property invariant :: false."""
WIDE = """:- variables I, J :: 1..450. :- initially -p(I,J).
    :- constants p(1..450,1..450) :: inertialFluent; a(1..450) :: exogenousAction.
    a(I) causes p(I,J) if p(J,I) & -a(J). a(I) causes -p(I,J) if -p(J,I) & a(J).
    :- query from :: initial; maxstep: p(1,2)."""
PROTOCOL = """:- include 'resource-sharing/dynamic.cp'.
    :- property ctl :: AG(EF(actual_sp(0)=sp3))."""
LIMITS = 0.01, 0.03, 0.1, 0.2, 0.4, 0.7, 1, 1.5, 2


def overruns(lib: ctypes.CDLL, text: str, engine: str) -> list[tuple[float, float]]:
    """In milliseconds: by the wall's clock, and scaled by our share of a processor."""
    spec = ctypes.c_void_p(lib.cplusc_spec_new())
    lib.cplusc_spec_set(spec, b"engine", engine.encode())
    lib.cplusc_spec_add_text(spec, 0, b"a.cp", text.encode(), ctypes.c_size_t(len(text)))
    found = []
    for limit in LIMITS:
        lib.cplusc_spec_set(spec, b"timeout", str(limit).encode())
        wall, processor = time.perf_counter(), time.process_time()
        result = ctypes.c_void_p(lib.cplusc_check(spec, ctypes.c_size_t(0)))
        wall, processor = time.perf_counter() - wall, time.process_time() - processor
        assert result.value, "bad input"
        lib.cplusc_result_free(result)
        if wall < limit:
            break
        found.append(((wall - limit) * 1000, (wall - limit) * 1000 * processor / wall))
    lib.cplusc_spec_free(spec)
    return found


def main(library: Path) -> None:
    lib = ctypes.CDLL(str(library))
    lib.cplusc_spec_new.restype = lib.cplusc_check.restype = ctypes.c_void_p
    print(f"\n{'Past the time limit (target: 1000 ms)':46}     stops  worst ms worst CPU")
    for name, text, engines in (
        ("14 pigeons", PIGEONS, ("sat", "bdd", "ic3")),
        ("202,500 fluents", WIDE, ("auto", "bdd")),
        ("dynamic.cp, CTL", PROTOCOL, ("auto",)),
    ):
        for engine in engines:
            wall, cpu = zip(*overruns(lib, text, engine))
            print(f"{name + ', ' + engine:46} {len(wall):9} {max(wall):9.1f} {max(cpu):9.1f}")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
