% Planning with arithmetic: measure out some water with two unmarked jugs.
% Try other sizes: cplusc check examples/jugs.cp -D large=9 -D small=4 -D wanted=6

:- macros large -> 5; small -> 3; wanted -> 4.

:- sorts jug.
:- objects big, little :: jug.
:- variables J, K :: jug;  X, Y, Poured :: 0..large.

:- constants
    capacity(jug) :: 0..large;
    water(jug)    :: inertialFluent(0..large);
    fill(jug), empty(jug), pour(jug,jug) :: exogenousAction.

caused capacity(big)=large.
caused capacity(little)=small.
constraint water(J) =< capacity(J).

:- initially water(J)=0.

fill(J) causes water(J)=capacity(J).
empty(J) causes water(J)=0.

% Pouring stops when one jug is empty or the other is full.
pour(J,K) causes water(J)=X-Poured & water(K)=Y+Poured
    if water(J)=X, water(K)=Y, Poured=min(X, capacity(K)-Y) where J\=K.
nonexecutable pour(J,J).

noconcurrency.

:- show water.

:- query label :: measure;  from :: initial;  maxstep :: 0..infinity;
   maxstep: water(big)=wanted.
