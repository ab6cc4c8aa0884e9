% Two users share a printer, which is free only between jobs.
:- sorts user.
:- objects ann, bob :: user.
:- variables U, U1 :: user.

:- constants
    waiting(user), printing(user) :: inertialFluent;
    free :: sdFluent;
    ask(user), start(user), finish(user) :: exogenousAction.

:- initially -waiting(U), -printing(U).

caused free iff [/\U | -printing(U)].
ask(U) causes waiting(U).
start(U) causes printing(U) & -waiting(U).
finish(U) causes -printing(U).
nonexecutable start(U) if -waiting(U) ++ -free.
nonexecutable finish(U) if -printing(U).
noconcurrency.

:- fairness printing(U) ->> finish(U).
:- fairness start(U) if waiting(U) & free.

:- property label :: served;
   ltl :: G(ask(U) ->> F(printing(U))).

:- property label :: asked_first;
   ltl :: G(start(U) ->> Y(S(-start(U), ask(U)))).

:- property label :: first_come_first_served;  expect :: fails;
   ltl :: G(ask(U) & -waiting(U) & waiting(U1) ->> W(-start(U), start(U1))).

:- property label :: goes_idle;  expect :: fails;
   ltl :: F(G(free)).
