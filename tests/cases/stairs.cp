% The description that check.test and why.test ask about: nobody walks in the dark.
:- sorts room.
:- objects hall, attic :: room.
:- variables R, R1 :: room.
:- constants at :: inertialFluent(room); lit :: inertialFluent; go(room), flip :: exogenousAction.

go(R) causes at=R.
flip causes lit if -lit.
flip causes -lit if lit.
nonexecutable go(R) if -lit.
noconcurrency.

:- initially at=hall, -lit.
