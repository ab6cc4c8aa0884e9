% A door that shuts by itself after ten seconds, unless somebody holds it.
:- constants
    ajar, held :: inertialFluent;
    push, hold, release, swing_shut :: exogenousAction.

:- initially -ajar, -held.

push causes ajar.
hold causes held if ajar.
release causes -held.
swing_shut causes -ajar.
noconcurrency.

:- timer fires :: swing_shut;  while :: ajar & -held;  for :: 10.

:- property label :: never_shut_while_held;  invariant :: held ->> ajar.
