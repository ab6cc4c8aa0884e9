% The queue of a fixed population, for floor-control.cp. It needs eligible(S), and the macro
% `subjects`, which is how long the queue can get.

:- include 'floor-control.cp'.

:- variables Place :: 1..subjects.

:- constants
    place(agent)                     :: inertialFluent(0..subjects);    % 0 without a request
    eligible(agent), earliest(agent) :: sdFluent.

constraint count[Ag | role_of(Ag)=subject] =< subjects.

% The agents that have requests, the holder too, stand in the order in which they asked.
caused place(S)=0 if requested(S)=null.
constraint requested(S)\=null ->> place(S)\=0.
constraint count[S | place(S)=Place] =< 1.
constraint place(S)=Place ->> Place=1 ++ [\/S1 | place(S1)=Place-1].

caused earliest(S) iff eligible(S), place(S)=Place, [/\S1 | eligible(S1) ->> place(S1)>=Place].
default best_candidate=none if [/\S | -waiting(S)].

request_floor(S,C,M) causes place(S)=Place if
    powRequest(S,C),
    [/\S1 | place(S1)\=Place],
    Place=1 ++ [\/S1 | place(S1)=Place-1].

% Those behind move up.
release_floor(S,C) ++ revoke_floor(C,S) causes place(S1)=Place-1 if
    holder(S), role_of(C)=chair, place(S)\=0, place(S)<Place, place(S1)=Place.
