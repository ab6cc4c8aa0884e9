% The dynamic protocol, with a fluent that says which points of level 0 a series of permitted
% proposals can reach from the actual one, while the load and the thresholds stay as they are.

:- include 'dynamic.cp'; 'criteria.cp'.

% A shortest series visits no point twice, and 21 are acceptable. A static law may not recur, as a
% cycle would support itself, so the proposals are counted.
:- macros most_proposals -> 20.
:- variables Proposals :: 1..most_proposals.

:- constants may_follow(point,point), within_reach(point,0..most_proposals) :: sdFluent.

caused may_follow(SP,NSP) iff
    properties(SP,0), properties(NSP,0), meets_criteria(SP,NSP,0) where SP\=NSP.
caused -may_follow(SP,SP).

caused within_reach(SP,0) iff actual_sp(0)=SP.
caused within_reach(NSP,Proposals) iff
    within_reach(NSP,Proposals-1) ++ [\/SP | within_reach(SP,Proposals-1) & may_follow(SP,NSP)].

:- hide may_follow; within_reach.
