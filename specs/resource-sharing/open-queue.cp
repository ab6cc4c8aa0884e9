% The queue and the best candidate of open.cp. Each value of `bc` but `random` has a lane: a linked
% list of the waiting subjects that it prefers. So an event costs the same however many wait.

:- include 'open.cp'.

:- sorts lane; link >> agent.
:- objects fcfs, rmt, unsanctioned :: lane; end_of_lane :: link.

:- variables Lane :: lane.

:- constants
    first(lane)                     :: inertialFluent(link);
    behind(agent,lane)              :: inertialFluent(link+none);    % none: it is not in the lane
    drawn                           :: inertialFluent(agent+none);
    admits(lane,agent,manipulation) :: sdFluent;
    draw(agent)                     :: exogenousAction.

:- initially first(Lane)=end_of_lane, behind(S,Lane)=none, drawn=none.

%% Entering: a subject's lanes are settled when it asks

caused admits(Lane,S,M) iff Lane=fcfs ++ Lane=rmt & M=appB ++ Lane=unsanctioned & -sanctioned(S).

:- macros enters -> powRequest(S,C) & admits(Lane,S,M).

request_floor(S,C,M) causes behind(S,Lane)=end_of_lane if enters.
request_floor(S,C,M) causes first(Lane)=S if enters, first(Lane)=end_of_lane.
request_floor(S,C,M) causes behind(S1,Lane)=S if enters, behind(S1,Lane)=end_of_lane where S1\=S.

%% Quitting, by getting the floor or by leaving

:- macros quits -> (leave(S) ++ [\/C | assign_floor(C,S) & powAssign(C,S)]).

caused behind(S,Lane)=none after quits.
caused first(Lane)=behind(S,Lane) after quits & first(Lane)=S & behind(S,Lane)\=none.
caused behind(S1,Lane)=behind(S,Lane) after quits & behind(S1,Lane)=S where S1\=S.

%% The best candidate

% A run has one state at a time, so it is told how a draw fell.
draw(S) causes drawn=S if in_force(bc)=random, waiting(S).
caused drawn=none after quits & drawn=S.

caused best_candidate=S if in_force(bc)=random, drawn=S, waiting(S).
caused best_candidate=S if in_force(bc)=Lane, first(Lane)=S, waiting(S).
caused best_candidate=S if in_force(bc)=Lane, first(Lane)=end_of_lane, first(fcfs)=S, waiting(S).
default best_candidate=none.
