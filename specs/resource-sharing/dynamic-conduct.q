% What holds of dynamic.cp if the agents behave, and what some of them can do by themselves.

:- include 'conduct.q'.

% Two subjects can change the rules to get out of what blocks the static protocol.
:- property label :: new_point_unblocks_the_queue;  assuming :: compliant;
   0: actual_sp(0)=sp4 & best_candidate=sub1 & c_alloc(sub1)=3 & [/\S | -holder(S)];
   0: propose(sub1,sp1,0);  1: second(sub2,sp1,0);  2: timeout(0);
   then 3: perAssign(c,sub1).

% One proposes and one seconds, and if nobody objects the motion is enacted at the timeout.
:- query label :: two_can_change_the_point;  from :: initial;  expect :: solution;
   assuming :: acts(Ag) ->> Ag=sub1 ++ Ag=sub2;
   maxstep: actual_sp(0)\=sp4.

:- query label :: one_cannot_change_the_point;  from :: initial;  expect :: no_solution;
   assuming :: acts(Ag) ->> Ag=sub1;
   maxstep: [\/PL | actual_sp(PL)\=sp4 & dof(majority,actual_sp(PL))\=three_quarters].

% Nor can it with the help of the chair and the server.
:- query label :: one_and_the_officials_cannot;  from :: initial;  expect :: no_solution;
   assuming :: acts(Ag) ->> Ag=sub1 ++ role_of(Ag,0)\=subject;
   maxstep: [\/PL | actual_sp(PL)\=sp4 & dof(majority,actual_sp(PL))\=three_quarters].

% Four events end a meta procedure, whatever its phase, and none of them is a subject's (section 6).
:- property label :: ends_within_four_steps;
   0: timeout(PL);  1: end_argumentation(PL);  2: timeout(PL);
   3: [/\VC /\Motion /\Outcome | powDeclare(VC,Motion,Outcome,PL+1) ->> declare(VC,Motion,Outcome,PL+1)]
      & [/\Ag /\SP | -propose(Ag,SP,PL)];
   then 4: protocol(PL+1)=idle.
