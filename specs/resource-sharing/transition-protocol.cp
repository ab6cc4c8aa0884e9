% From a proposal to change the point of level PL, to its adoption or to a vote at level PL+1
% (sections 5.3 and 5.4). The same laws serve every level.

:- include 'levels.cp'.

:- constants
    motion(changeable_level)   :: inertialFluent(point+none);
    proposer(changeable_level) :: inertialFluent(agent+none);
    seconded(changeable_level),
    objected(changeable_level) :: inertialFluent;

    proposal(agent,point,changeable_level),
    powPropose(agent,point,changeable_level),
    perPropose(agent,point,changeable_level),
    oblPropose(agent,point,changeable_level),
    powSecond(agent,point,changeable_level),
    powObject(agent,point,changeable_level),
    powSetThreshold(agent) :: sdFluent;

    propose(agent,point,changeable_level),
    second(agent,point,changeable_level),
    object(agent,point,changeable_level),
    timeout(changeable_level),
    set_threshold_d(agent,changeable_level,score),
    set_threshold_eu(agent,changeable_level,score) :: exogenousAction.

:- initially protocol(L)=idle.

% Whatever ends a procedure clears it.
caused motion(PL)=none & proposer(PL)=none & -seconded(PL) & -objected(PL) if protocol(PL+1)=idle.
constraint protocol(PL+1)\=idle ->> [\/Ag \/SP | proposal(Ag,SP,PL)].

caused proposal(Ag,SP,PL) iff role_of(Ag,0)=subject, level_of(SP)=PL, proposer(PL)=Ag, motion(PL)=SP.

%% Proposing

caused powPropose(Ag,NSP,PL) if                                             % (30)
    role_of(Ag,0)=subject,
    actual_sp(PL)=ASP, ASP\=NSP,
    protocol(PL+1)=idle,
    properties(NSP,PL).
default -powPropose(Ag,NSP,PL).

% The paper's first definition, (41), has only the test of distance; these three replace it.
caused perPropose(Ag,NSP,PL) if                                             % (47)
    powPropose(Ag,NSP,PL),
    actual_sp(PL)=ASP,
    distance(NSP,ASP,PL) =< threshold_d(PL),
    eu(NSP,PL) >= threshold_eu(PL).

caused perPropose(Ag,NSP,PL) if                                             % (53)
    powPropose(Ag,NSP,PL),
    actual_sp(PL)=ASP,
    distance(NSP,ASP,PL) =< threshold_d(PL),
    eu(NSP,PL) > eu(ASP,PL).

default -perPropose(Ag,NSP,PL).                                             % (55)

caused oblPropose(Ag,NSP,PL) if                                             % (56)
    perPropose(Ag,NSP,PL),
    actual_sp(PL)=ASP,
    eu(ASP,PL) < threshold_eu(PL).
default -oblPropose(Ag,NSP,PL).

propose(Ag,NSP,PL) causes motion(PL)=NSP & proposer(PL)=Ag & protocol(PL+1)=pending
    if powPropose(Ag,NSP,PL).
propose(Ag,NSP,PL) causes sanctioned(Ag) if role_of(Ag,0)=subject, -perPropose(Ag,NSP,PL).

%% Seconding and objecting

caused powSecond(Ag,NSP,PL) if                                              % (31)
    role_of(Ag,0)=subject,
    proposal(Ag1,NSP,PL),
    Ag\=Ag1.
default -powSecond(Ag,NSP,PL).

caused powObject(Ag,NSP,PL) iff role_of(Ag,0)=subject, [\/Ag1 | proposal(Ag1,NSP,PL)].

second(Ag,NSP,PL) causes seconded(PL) if powSecond(Ag,NSP,PL), protocol(PL+1)=pending.
object(Ag,NSP,PL) causes objected(PL) if powObject(Ag,NSP,PL), protocol(PL+1)=pending.

% What leads from a motion that is seconded and objected to, to the vote.
:- macros argumentation_laws -> 'end-argumentation.cp'.    % unless the including file has named another
:- include argumentation_laws.

%% Time running out

timeout(PL) causes sanctioned(Ag) if oblPropose(Ag,NSP,PL).
timeout(PL) causes protocol(PL+1)=idle if protocol(PL+1)=pending, -(seconded(PL) & objected(PL)).
timeout(PL) causes actual_sp(PL)=NSP
    if protocol(PL+1)=pending, seconded(PL), -objected(PL), motion(PL)=NSP.

%% The thresholds

caused powSetThreshold(C) iff role_of(C,0)=chair.

set_threshold_d(C,PL,Score) causes threshold_d(PL)=Score if powSetThreshold(C).
set_threshold_eu(C,PL,Score) causes threshold_eu(PL)=Score if powSetThreshold(C).

%% What the fluents mean

:- norm act :: propose(Ag,NSP,PL);  by :: Ag;
   power :: powPropose(Ag,NSP,PL);  permission :: perPropose(Ag,NSP,PL);
   obligation :: oblPropose(Ag,NSP,PL).
:- norm act :: second(Ag,NSP,PL);  by :: Ag;  power :: powSecond(Ag,NSP,PL).
:- norm act :: object(Ag,NSP,PL);  by :: Ag;  power :: powObject(Ag,NSP,PL).
:- norm act :: set_threshold_d(C,PL,Score);  by :: C;  power :: powSetThreshold(C).
:- norm act :: set_threshold_eu(C,PL,Score);  by :: C;  power :: powSetThreshold(C).
