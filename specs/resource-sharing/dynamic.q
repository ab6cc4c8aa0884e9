% Properties of the dynamic protocol (sections 5.3, 5.4 and 6).

% Properties 4.1 and 4.2, and the others of floor control.
:- include 'floor-control.q'.

%% Over all states

% Property 6.1: at sp2 a subject may ask only for the manipulation that it applied for.
:- property label :: p6_1;
   0: actual_sp(0)=sp2 & perRequestMpt(S,FCS,M);
   then 0: perRequestMpt(S,FCS,requested(S)) & requested(S)=M.

% Property 6.2: nobody is both obliged and forbidden to propose.
:- property label :: p6_2;
   0: oblPropose(Ag,NSP,PL);
   then 0: perPropose(Ag,NSP,PL).

% Property 6.3: declaring a motion carried, with the power to, always changes the actual point to it.
:- property label :: p6_3;
   0: powDeclare(VC,NSP,carried,L) & declare(VC,NSP,carried,L);
   then (0: actual_sp(L-1)\=NSP) & (1: actual_sp(L-1)=NSP).

% The point that is adopted may be so poor that the subjects must at once propose another.
:- query label :: carried_motion_can_oblige;  expect :: solution;
   [\/VC \/NSP \/L | (0: powDeclare(VC,NSP,carried,L) & declare(VC,NSP,carried,L))
                   & (1: [\/Ag \/SP | oblPropose(Ag,SP,L-1)])].

:- property label :: ignored_duty_to_propose_is_sanctioned;
   0: oblPropose(Ag,NSP,PL) & timeout(PL);
   then 1: sanctioned(Ag).

% The design-time check of section 5.3. Where the type of a request can put a subject first, the
% holder must keep to that type. The points that fail are those that `properties` rules out.
:- property label :: consistent_points;  by :: SP;  expect :: fails(sp9, sp11, sp13);
   0: actual_sp(0)=SP & perRequestMpt(S,FCS,M);
   then 0: requested(S)=M ++ dof(bc,SP)\=rmt.

%% Over the reachable states

:- property label :: only_consistent_points_are_adopted;
   invariant :: properties(actual_sp(PL),PL).

% So the clause of powDeclare that Property 6.3 rests on never overrules a vote.
:- property label :: motion_differs_from_actual_point;
   invariant :: proposal(Ag,SP,PL) ->> actual_sp(PL)\=SP.

:- property label :: no_sanctioned_voter;
   invariant :: role_of(Ag,L)=voter ->> -sanctioned(Ag).

%% What can still happen

:- property label :: meta_procedure_can_end;
   ctl :: AG(EF(protocol(L)=idle)).

:- property label :: waiting_subject_can_be_served;
   ctl :: AG(waiting(S) ->> EF(holder(S))).

:- property label :: waiting_subject_is_certain_to_be_served;  expect :: fails;
   ctl :: AG(waiting(S) ->> AF(holder(S))).

:- property label :: acceptable_point_can_be_reached;
   ctl :: properties(SP,PL) ->> EF(actual_sp(PL)=SP).

:- property label :: initial_point_can_be_regained;
   ctl :: AG(EF(actual_sp(0)=sp4 & [/\PL | PL>0 ->> dof(majority,actual_sp(PL))=three_quarters])).

% Section 5.4 asks for care in choosing the thresholds. For which of them is some proposal
% permitted at the initial point and load, whenever level 1 is idle?
:- variables Distance, Utility :: score.

:- property label :: thresholds_that_permit_a_proposal;  by :: Distance, Utility;  expect :: fails;
   0: threshold_d(0)=Distance & threshold_eu(0)=Utility
      & actual_sp(0)=sp4 & load=low & protocol(1)=idle;
   then 0: [\/Ag \/NSP | perPropose(Ag,NSP,0)].
