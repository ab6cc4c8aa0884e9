% The twin of blocks.bc+ in C+. No block is above itself, so completion gives the same states.

:- include 'towers'.

:- constants
  on(block) :: inertialFluent(place);
  above(block,place) :: sdFluent;
  move(block,place) :: exogenousAction.

caused above(B,P) if on(B)=P.
caused above(B,P) if on(B)=C & above(C,P).
default -above(B,P).

impossible above(B,B).
impossible on(B)=D & on(C)=D where B < C.

move(B,P) causes on(B)=P.
nonexecutable move(B,P) if on(C)=B ++ on(B)=P.
nonexecutable move(B,C) if on(D)=C.
nonexecutable move(B,C) & move(C,P).

:- show on.
