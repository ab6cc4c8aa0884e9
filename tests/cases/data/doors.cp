% Two doors and a dial, for the cases of `run`.
:- sorts door; notch.
:- objects front, back :: door; 0..3 :: notch.
:- variables D :: door; N :: notch.
:- constants
    opened(door), locked(door) :: inertialFluent;
    dial :: inertialFluent(notch);
    safe :: sdFluent;
    open(door), close(door), lock(door), kick(door), turn(notch), ring :: exogenousAction.

open(D) causes opened(D).
close(D) causes -opened(D).
lock(D) causes locked(D).
kick(D) may cause opened(D).
turn(N) causes dial=N.
nonexecutable open(D) if locked(D).
caused safe iff [/\D | locked(D) & -opened(D)].

:- initially -opened(D), -locked(D), dial=0.
