% The properties whose verdict does not depend on fairness.

% Specifications 2 and 3 of the paper's Table 1. It writes each to fail, to get a trace.
:- property label :: paper2;  expect :: fails;
   ctl :: AG(ragent=accept ->> AG(owner(want)\=offerer)).

:- property label :: paper3;  expect :: fails;
   ctl :: AG(complete ->> AF(-(typeChal=none & typeArg=none))).

% What the paper's prose says that the protocol guarantees.
:- property label :: pos1;
   ctl :: AG(oagent=offer ->> AF(responded)).

:- property label :: pos2;
   ctl :: AG(ragent=accept ->> AF(AG(owner(want)=offerer))).

:- property label :: pos3;
   ctl :: AG(complete ->> AG(typeChal=none & typeArg=none)).

% Specification 2 without its negation fails too: the resource moves a step later.
:- property label :: pos2_naive;  expect :: fails;
   ctl :: AG(ragent=accept ->> AG(owner(want)=offerer)).

:- property label :: refuse_keeps;
   ctl :: AG(ragent=refuse ->> AG(owner(want)=reactor)).

:- property label :: can_finish;
   ctl :: AG(EF(complete)).
