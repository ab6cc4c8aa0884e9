% Properties of floor control, which hold in the static and in the dynamic protocol.

% Property 4.1: while the floor is free, the chair can assign it to the best candidate.
:- property label :: p4_1;
   0: best_candidate=S & [/\S1 | -holder(S1)] & role_of(C)=chair;
   then 0: powAssign(C,S).

% Property 4.2: a forbidden assignment is always sanctioned.
:- property label :: p4_2;
   0: role_of(C)=chair & -perAssign(C,S) & assign_floor(C,S);
   then 1: sanctioned(C).

% It may take effect all the same, or it may not: power and permission are different things.
:- query label :: forbidden_assignment_can_work;  expect :: solution;
   [\/C \/S | (0: role_of(C)=chair & -perAssign(C,S) & -holder(S) & assign_floor(C,S))
            & (1: holder(S))].

:- query label :: forbidden_assignment_can_fail;  expect :: solution;
   [\/C \/S | (0: role_of(C)=chair & -perAssign(C,S) & assign_floor(C,S)) & (1: -holder(S))].

% No action is both obliged and forbidden.
:- property label :: obliged_to_assign_is_permitted;
   0: oblAssign(C,S);  then 0: perAssign(C,S).

:- property label :: obliged_to_revoke_is_permitted;
   0: oblRevoke(C,S);  then 0: perRevoke(C,S).

% Anybody may ask for the floor in vain, so a permitted action counts only if it is empowered too.
% The holder always has one that uses the floor, and a subject with no request has one that seeks it.
:- property label :: always_a_permitted_action;
   0: role_of(S)=subject & -waiting(S) & (holder(S) ->> requested(S)\=null);
   then 0: [\/C | powRequest(S,C)] ++ [\/FCS \/M | powRequestMpt(S,FCS,M) & perRequestMpt(S,FCS,M)].

% An obligation that is ignored until its timeout is sanctioned.
:- property label :: ignored_chair_duty_is_sanctioned;
   0: (oblAssign(C,S) ++ oblRevoke(C,S)) & floor_timeout;  then 1: sanctioned(C).

% These two are about the states that the protocol can reach.
:- property label :: one_holder;
   invariant :: holder(S) & holder(S1) ->> S=S1.

:- property label :: power_to_assign_implies_permission;  expect :: fails;
   invariant :: powAssign(C,S) ->> perAssign(C,S).
