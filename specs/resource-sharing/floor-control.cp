% Floor control: what the static and the dynamic protocol have in common (section 3). The file that
% includes it defines role_of(Ag), eligible(S), best_candidate, perAssign and perRequestMpt.

:- include 'agents.cp'.

:- sorts request >> manipulation.
:- objects appA, appB :: manipulation; null :: request.

:- variables M, M1 :: manipulation; Allocations :: 0..9.

:- constants
    holder(agent)        :: inertialFluent;
    overdue              :: inertialFluent;
    requested(agent)     :: inertialFluent(request);
    ahead(agent,agent)   :: inertialFluent;          % both have requests, and the first asked first
    c_alloc(agent)       :: inertialFluent(0..9);    % allocations in a row
    best_candidate       :: sdFluent(agent+none);

    waiting(agent), eligible(agent), earliest(agent),
    powRequest(agent,agent),
    powAssign(agent,agent), perAssign(agent,agent), oblAssign(agent,agent),
    powRequestMpt(agent,agent,manipulation), perRequestMpt(agent,agent,manipulation),
    powRelease(agent,agent),
    powRevoke(agent,agent), perRevoke(agent,agent), oblRevoke(agent,agent),
    powExtend(agent,agent), perExtend(agent,agent) :: sdFluent;

    request_floor(agent,agent,manipulation),
    assign_floor(agent,agent),
    request_manipulate(agent,agent,manipulation),
    release_floor(agent,agent),
    revoke_floor(agent,agent),
    extend_floor(agent,agent),
    floor_timeout :: exogenousAction.

:- initially -holder(S), -overdue, requested(S)=null, c_alloc(S)=0.

% Only subjects ask for the floor or get it.
caused requested(Ag)=null & -holder(Ag) & c_alloc(Ag)=0 if role_of(Ag)\=subject.

%% The queue

caused waiting(S) iff requested(S)\=null, -holder(S).

% `ahead` puts the agents that have requests in a line.
caused -ahead(S,S).
caused -ahead(S,S1) if requested(S)=null ++ requested(S1)=null.
constraint requested(S)\=null & requested(S1)\=null ->> (ahead(S,S1) <-> -ahead(S1,S)) where S @< S1.
constraint -(ahead(S,S1) & ahead(S1,S2) & ahead(S2,S)) where S @< S1, S @< S2.

caused earliest(S) iff eligible(S), [/\S1 | -(eligible(S1) & ahead(S1,S))].
default best_candidate=none if [/\S | -waiting(S)].

%% Requesting the floor

caused powRequest(S,C) iff                                                  % (3)
    role_of(S)=subject,
    role_of(C)=chair,
    requested(S)=null.

request_floor(S,C,M) causes requested(S)=M if powRequest(S,C).
request_floor(S,C,M) causes ahead(S1,S) if powRequest(S,C), requested(S1)\=null where S1\=S.

%% Assigning it

caused powAssign(C,S) iff                                                   % (5)
    role_of(C)=chair,
    [/\S1 | -holder(S1)],
    best_candidate=S.

caused oblAssign(C,S) iff perAssign(C,S).

assign_floor(C,S) causes holder(S) if powAssign(C,S).
assign_floor(C,S) causes c_alloc(S)=min(Allocations+1,9) if powAssign(C,S), c_alloc(S)=Allocations.
assign_floor(C,S) causes c_alloc(S1)=0 if powAssign(C,S) where S1\=S.

assign_floor(C,S) causes sanctioned(C) if                                   % (7)
    role_of(C)=chair,
    -perAssign(C,S).

%% Using it

caused powRequestMpt(S,FCS,M) iff                                           % (8)
    role_of(FCS)=fcs,
    holder(S).

request_manipulate(S,FCS,M) causes sanctioned(S) if role_of(S)=subject, -perRequestMpt(S,FCS,M).

%% Releasing, revoking and extending it

caused powRelease(S,C) iff holder(S), role_of(C)=chair.

caused powRevoke(C,S) iff holder(S), role_of(C)=chair.
caused perRevoke(C,S) iff powRevoke(C,S), overdue.
caused oblRevoke(C,S) iff perRevoke(C,S), [\/S1 | waiting(S1)].

caused powExtend(C,S) iff holder(S), role_of(C)=chair.
caused perExtend(C,S) iff powExtend(C,S), [/\S1 | -waiting(S1)].

release_floor(S,C) causes -holder(S) & requested(S)=null & -overdue if powRelease(S,C).
revoke_floor(C,S) causes -holder(S) & requested(S)=null & -overdue if powRevoke(C,S).
extend_floor(C,S) causes -overdue if powExtend(C,S).

revoke_floor(C,S) causes sanctioned(C) if role_of(C)=chair, -perRevoke(C,S).
extend_floor(C,S) causes sanctioned(C) if role_of(C)=chair, -perExtend(C,S).

%% Time running out

floor_timeout causes overdue if holder(S).
floor_timeout causes sanctioned(C) if oblAssign(C,S) ++ oblRevoke(C,S).
