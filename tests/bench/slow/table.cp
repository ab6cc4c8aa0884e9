:- sorts o. :- objects 1..1000 :: o. :- variables X,Y :: o. :- constants p(o) :: inertialFluent; on(o), off(o), tick :: exogenousAction.
:- initially -p(X).
on(X) causes p(X). off(X) causes -p(X). noconcurrency.
:- property by::X; invariant:: -p(X).
