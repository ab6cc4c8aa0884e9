% Properties of fixed.cp and fixed-fair.cp.

:- include 'teamwork.q'.

:- property label :: team_never_changes;
   invariant :: member(H) <-> H\=agency.

% The agency could do both tasks, but is not in the team.
:- property label :: helper_can_work;  by :: H;  expect :: fails(agency);
   ctl :: EF([\/T | committed(H,T)]).
