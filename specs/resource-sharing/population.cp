% Who takes part, and in what role at level 0.

:- include 'agents.cp'.

:- macros subjects -> 6.    % how many there are, which is how long the queue can get

:- objects c, server, sub1, sub2, sub3, sub4, sub5, sub6 :: agent.

caused standing(c)=chair.
caused standing(server)=fcs.
default standing(Ag)=subject.
