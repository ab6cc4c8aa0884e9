% What holds of floor control if the agents behave, in the static and in the dynamic protocol.

:- property label :: chair_is_never_sanctioned;  assuming :: compliant & -floor_timeout;
   invariant :: -sanctioned(c).

% Each assumption is needed. To comply is only to avoid what is forbidden, so a chair can be late.
:- property label :: compliant_chair_can_be_late;  assuming :: compliant;  expect :: fails;
   invariant :: -sanctioned(c).

:- property label :: punctual_chair_can_offend;  assuming :: -floor_timeout;  expect :: fails;
   invariant :: -sanctioned(c).

% A permitted act of floor control that has an effect is open to somebody, until every subject waits
% and the best candidate has had all its allocations in a row.
:- macros somebody_may_act -> [\/C \/S | powRequest(S,C) ++ powRelease(S,C) ++ perAssign(C,S)].

:- property label :: stuck_only_at_the_limit;
   invariant :: somebody_may_act ++ [\/S | best_candidate=S & c_alloc(S) >= allocation_limit].
