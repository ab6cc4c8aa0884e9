% A lamp that must be off again in time, for the cases of saved runs.
:- macros patience -> 5; rule -> -on; cure -> rest; cause -> press; top -> 2; reach -> 1.
:- variables N :: 0..top; K :: 0..reach.
:- constants on :: inertialFluent; level :: inertialFluent(0..3); press, rest, kick :: exogenousAction.
press causes on.
rest causes -on.
:- initially -on & level=0.
:- monitor label :: off_again; after :: cause; eventually :: rule; within :: 0..patience;
   on_violation :: cure.
:- monitor label :: steady; always :: level=N ->> [\/K | level=K].
