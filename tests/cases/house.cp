% The declarations to which diagnostics.test and refusals.test add their mistakes.
:- sorts room; thing.
:- objects hall, attic :: room; monkey :: thing.
:- variables R :: room; T :: thing; N :: 0..3.
:- constants
    loc(thing) :: inertialFluent(room);
    lit :: inertialFluent;
    dark :: sdFluent;
    n :: inertialFluent(0..3);
    go(room), flip :: exogenousAction.
caused dark iff -lit.
:- query label :: q; maxstep :: 1.
