% The vote at level L on a motion to change the point of level L-1 (sections 5.2 and 5.3).

:- include 'transition-protocol.cp'.

:- sorts ballot; outcome.
:- objects for, against :: ballot; carried, not_carried :: outcome.

:- variables V :: ballot; Outcome :: outcome.

:- constants
    voted(agent,voting_level) :: inertialFluent(ballot+none);
    closed(voting_level)      :: inertialFluent;
    rule(voting_level)        :: sdFluent(dof_value+none);    % the majority that is needed

    enough_votes(voting_level),
    powVote(agent,voting_level),
    powDeclare(agent,point,outcome,voting_level) :: sdFluent;

    vote(agent,ballot,voting_level),
    declare(agent,point,outcome,voting_level) :: exogenousAction.

noconcurrency except vote(Ag,V,L).
nonexecutable vote(Ag,for,L) & vote(Ag,against,L).

%% Roles

caused role_of(Ag,L)=voter if                                               % (32)
    role_of(Ag,0)=subject,
    protocol(L)=executing, L>0,
    -sanctioned(Ag).

caused role_of(Ag,L)=chair if role_of(Ag,0)=chair, protocol(L)=executing.
default role_of(Ag,L)=none.

%% The ballot

caused voted(Ag,L)=none if protocol(L)\=executing ++ role_of(Ag,0)\=subject.
caused -closed(L) if protocol(L)\=executing.

caused powVote(Ag,L) iff role_of(Ag,L)=voter, voted(Ag,L)=none, -closed(L).

vote(Ag,V,L) causes voted(Ag,L)=V if powVote(Ag,L).
timeout(L-1) causes closed(L) if protocol(L)=executing.

%% The count

caused rule(L)=dof(majority,actual_sp(PL)) where L=PL.
caused rule(protocol_levels-1)=three_quarters.

:- macros votes(#1) -> count[Ag1 | voted(Ag1,L)= #1].

caused enough_votes(L) if rule(L)=simple, votes(for) > votes(against).
caused enough_votes(L) if rule(L)=two_thirds, votes(for) > 0, votes(for) >= 2*votes(against).
caused enough_votes(L) if rule(L)=three_quarters, votes(for) > 0, votes(for) >= 3*votes(against).
default -enough_votes(L).

%% The declaration

% A motion that changes nothing cannot carry. No run has one, but Property 6.3 is about all states.
caused powDeclare(VC,Motion,Outcome,L) iff
    role_of(VC,L)=chair,
    [\/Ag1 | proposal(Ag1,Motion,L-1)],
    [/\Ag | -powVote(Ag,L)],
    (Outcome=carried <-> enough_votes(L) & actual_sp(L-1)\=Motion).

declare(VC,Motion,carried,PL+1) causes actual_sp(PL)=NSP if                 % (36)
    powDeclare(VC,Motion,carried,PL+1),
    Motion=NSP.

declare(VC,Motion,Outcome,L) causes protocol(L)=idle if powDeclare(VC,Motion,Outcome,L).

%% What the fluents mean

:- norm act :: vote(Ag,V,L);  by :: Ag;  power :: powVote(Ag,L).
:- norm act :: declare(VC,Motion,Outcome,L);  by :: VC;  power :: powDeclare(VC,Motion,Outcome,L).
