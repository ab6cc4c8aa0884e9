% What the transition and voting protocols need to know of the levels whose rules they change.
% Whoever includes them gives the points, and laws that fix level_of, properties, distance and eu.

:- include 'agents.cp'.

:- macros protocol_levels -> 3.    % two or more. The rules of the top level never change

:- sorts level >> (changeable_level; voting_level); point; degree; dof_value; score; phase.

:- objects
    0..9 :: score;
    0..protocol_levels-2 :: changeable_level;
    1..protocol_levels-1 :: voting_level;
    majority :: degree;                                 % the one degree of freedom of a vote
    simple, two_thirds, three_quarters :: dof_value;
    idle, pending, executing :: phase.

:- variables
    PL :: changeable_level;
    L :: voting_level;
    SP, SP1, NSP, ASP, Motion :: point;
    Score :: score.

:- constants
    role_of(agent,level)                   :: sdFluent(role+none);
    protocol(level)                        :: inertialFluent(phase);
    actual_sp(changeable_level)            :: inertialFluent(point);
    threshold_d(changeable_level),
    threshold_eu(changeable_level)         :: inertialFluent(score);

    level_of(point)                        :: changeable_level;
    dof(degree,point)                      :: sdFluent(dof_value+none);
    properties(point,changeable_level)     :: sdFluent;
    distance(point,point,changeable_level) :: sdFluent(score);
    eu(point,changeable_level)             :: sdFluent(score).

caused role_of(Ag,0)=standing(Ag).
caused protocol(0)=executing.
constraint level_of(actual_sp(PL))=PL.

% A point has no value for another level's degrees of freedom, and no distance or utility there.
default dof(var(degree,any),SP)=none.
default distance(SP,SP1,PL)=0 if level_of(SP)\=PL ++ level_of(SP1)\=PL.
default eu(SP,PL)=0 if level_of(SP)\=PL.
