% The static resource-sharing protocol: sections 3 and 4 of Artikis's paper on dynamic
% specifications for open multi-agent systems. A number in brackets is the paper's for that law.

:- include 'population.cp'; 'floor-control.cp'.

:- constants role_of(agent) :: sdFluent(role).

caused role_of(Ag)=standing(Ag).

% The three choices that the dynamic protocol leaves to a vote.
caused eligible(S) iff waiting(S).
caused best_candidate=S if earliest(S).

:- macros allocation_limit -> 3.
:- include 'assignment.cp'.

caused perRequestMpt(S,FCS,M) iff role_of(FCS)=fcs, holder(S).

noconcurrency.

:- hide standing; place; eligible; earliest; waiting.
