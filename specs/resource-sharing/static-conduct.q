% What holds of static.cp if the agents behave.

:- include 'conduct.q'.

% A subject that has had the floor three times in a row, and is first in the queue again, may not be
% given it, and neither may anybody else. Permitted acts lead there, and none leads out.
:- macros blocked_by(#1) -> best_candidate= #1 & c_alloc(#1)=3 & [/\S1 | -holder(S1)].

:- query label :: queue_can_be_blocked;  from :: initial;  assuming :: compliant;  expect :: solution;
   maxstep: blocked_by(sub1).

:- property label :: blocked_queue_stays_blocked;  assuming :: compliant;
   0: blocked_by(S);  then 1: blocked_by(S).

% In one claim. It keeps to two subjects, as its sets would go through every order of a longer queue.
:- property label :: waiting_subject_may_be_served;  expect :: fails;
   assuming :: compliant & (acts(Ag) ->> Ag=c ++ Ag=sub1 ++ Ag=sub2);
   ctl :: AG(waiting(S) ->> EF(holder(S))).

% Once the others have asked too, nobody has a permitted act that does anything.
:- property label :: never_stuck;  assuming :: compliant;  expect :: fails;
   invariant :: somebody_may_act.
