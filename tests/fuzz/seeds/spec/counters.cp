:- macros top -> 2; near(#1,#2) -> abs(#1 - #2) =< 1.
:- maxAdditive :: 4.
:- sorts thing >> box; n.
:- objects b(1..top) :: box; 'the floor' :: thing; 0..top :: n.
:- variables B, B1 :: box; T :: thing; N :: n.
:- constants on(box) :: inertialFluent(thing); total :: additiveFluent(0..4); size(box) :: n;
   move(box) :: exogenousAction; to(box) :: attribute(thing) of move(box); jam :: abAction.
move(B) causes on(B)=T if to(B)=T unless jam.
move(B) increments total by N if size(B)=N where N > 0.
default size(B)=1.
constraint [/\B | on(B)\=B] & near(size(b(1)), size(b(2))).
always move(B) ->> -(on(B1)=B).
:- show on(B); total.
:- query label :: 1; maxstep :: 0..3; 0: total=0; maxstep: count[B | on(B)='the floor'] = 2.
:- property label :: small; invariant :: total < 5.
