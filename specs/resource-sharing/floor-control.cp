% Floor control: what every form of the protocol has in common (section 3). The file that includes
% it defines role_of(Ag), best_candidate, perAssign and perRequestMpt. It gives places.cp what that
% needs, or first defines the macro queue_laws as the name of another file.

:- include 'agents.cp'.

:- sorts request >> manipulation.
:- objects appA, appB :: manipulation; null :: request.

:- variables M :: manipulation; Allocations :: 0..9.

:- constants
    holder(agent)        :: inertialFluent;
    overdue              :: inertialFluent;
    requested(agent)     :: inertialFluent(request);
    c_alloc(agent)       :: inertialFluent(0..9);    % allocations in a row
    best_candidate       :: sdFluent(agent+none);

    waiting(agent),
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

:- macros queue_laws -> 'places.cp'.
:- include queue_laws.

%% Requesting the floor

caused powRequest(S,C) iff                                                  % (3)
    role_of(S)=subject,
    role_of(C)=chair,
    requested(S)=null.

request_floor(S,C,M) causes requested(S)=M if powRequest(S,C).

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

%% What the fluents mean. An act with no permission here is always permitted.

:- norm act :: request_floor(S,C,M);  by :: S;  power :: powRequest(S,C).
:- norm act :: assign_floor(C,S);  by :: C;
   power :: powAssign(C,S);  permission :: perAssign(C,S);  obligation :: oblAssign(C,S).
:- norm act :: request_manipulate(S,FCS,M);  by :: S;
   power :: powRequestMpt(S,FCS,M);  permission :: perRequestMpt(S,FCS,M).
:- norm act :: release_floor(S,C);  by :: S;  power :: powRelease(S,C).
:- norm act :: revoke_floor(C,S);  by :: C;
   power :: powRevoke(C,S);  permission :: perRevoke(C,S);  obligation :: oblRevoke(C,S).
:- norm act :: extend_floor(C,S);  by :: C;  power :: powExtend(C,S);  permission :: perExtend(C,S).
