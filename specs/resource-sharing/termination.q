% The meta procedures end (section 6). For dynamic-fair.cp.

:- property label :: meta_procedure_ends;
   ctl :: AG(AF(protocol(L)=idle)).

% Four events are enough, from any state, and none of them is a subject's.
:- property label :: ends_within_four_steps;
   0: motion(PL)\=actual_sp(PL) & timeout(PL);  1: end_argumentation(PL);  2: timeout(PL);
   3: [/\VC /\Motion /\Outcome | powDeclare(VC,Motion,Outcome,PL+1) ->> declare(VC,Motion,Outcome,PL+1)];
   3: [/\Ag /\SP | -propose(Ag,SP,PL)];
   then 4: protocol(PL+1)=idle.
