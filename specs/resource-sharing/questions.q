% The questions of sections 4 to 6, for dynamic.cp, as the paper puts them: with free variables, whose
% values are the answer. Each `expect` counts the answers.

% Property 4.1: for whom is the chair not empowered to assign a free floor to the best candidate?
:- query label :: q4_1;  find :: C, S;  expect :: 0;
   0: best_candidate=S & [/\S1 | -holder(S1)] & role_of(C)=chair & -powAssign(C,S).

% Property 4.2: which forbidden assignments are sanctioned, which escape, and which take effect?
:- macros forbidden_assignment -> -perAssign(C,S) & role_of(C)=chair & assign_floor(C,S).

:- query label :: q4_2;  find :: C, S;  expect :: 8;
   0: forbidden_assignment;  1: sanctioned(C).

:- query label :: q4_2_unsanctioned;  find :: C, S;  expect :: 0;
   0: forbidden_assignment;  1: -sanctioned(C).

:- query label :: q4_2_effective;  find :: C, S;  expect :: 6;
   0: forbidden_assignment & -holder(S);  1: holder(S).

% Property 6.1: what may be requested at sp2, and what did the holder apply for?
:- variables Applied :: request.

:- query label :: q6_1;  find :: M, Applied;  expect :: 2;
   0: actual_sp(0)=sp2 & [\/S \/FCS | perRequestMpt(S,FCS,M) & requested(S)=Applied].

% Property 6.2: which points can a subject be obliged to propose, and which of them be forbidden to?
:- query label :: q6_2;  find :: NSP, PL;  expect :: 23;
   0: [\/Ag | oblPropose(Ag,NSP,PL)].

:- query label :: q6_2_forbidden;  find :: Ag, NSP, PL;  expect :: 0;
   0: oblPropose(Ag,NSP,PL) & -perPropose(Ag,NSP,PL).

% Property 6.3: which changes can a declaration make at level 1, and which leave a point as it was?
:- macros carried_by(#1) -> powDeclare(VC,NSP,carried,#1) & declare(VC,NSP,carried,#1).

:- query label :: q6_3;  find :: VC, ASP, NSP;  expect :: 6;
   0: carried_by(2) & actual_sp(1)=ASP;  1: actual_sp(1)=NSP.

:- query label :: q6_3_unchanged;  find :: VC, ASP, NSP, L;  expect :: 0;
   0: carried_by(L) & actual_sp(L-1)=ASP;  1: actual_sp(L-1)=ASP.

% The remark under it, at the initial load and threshold: which points oblige to propose another?
:- query label :: q6_3_obliging;  find :: NSP;  expect :: 8;
   0: [\/VC | carried_by(1)] & load=low & threshold_eu(0)=5;
   1: [\/Ag \/SP | oblPropose(Ag,SP,0)].

% Section 7: what can a subject propose at the start, and yet may not?
:- query label :: forbidden_proposals;  find :: NSP;  from :: initial;  expect :: 9;
   0: powPropose(sub5,NSP,0) & -perPropose(sub5,NSP,0).
