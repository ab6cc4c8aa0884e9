:- constants p, q :: simpleFluent; r :: sdFluent; a :: action; k :: boolean.
inertial p. exogenous a. exogenous q. exogenous k.
caused p if q after a & -p.
caused r if p <-> k. default -r.
:- initially -p. :- fairness a.
:- query maxstep :: 2; 0: -p; 2: p; expect :: solution.
:- property ctl :: AG(EF(p)).
