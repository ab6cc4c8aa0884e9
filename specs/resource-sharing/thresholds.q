% The choice of thresholds (section 5.4), for thresholds.cp.

:- variables Distance, Utility :: score.

:- macros at_the_start ->
    actual_sp(0)=sp4 & load=low & threshold_d(0)=Distance & threshold_eu(0)=Utility.

% For which of them can every acceptable point be reached by permitted proposals alone?
:- query label :: good_thresholds;  find :: Distance, Utility;  expect :: 24;
   0: at_the_start & [/\SP | properties(SP,0) ->> within_reach(SP,most_proposals)].

% The paper's run has 6 and 5. Which points do those put out of reach?
:- query label :: out_of_reach;  find :: SP;  from :: initial;  expect :: 8;
   0: properties(SP,0) & -within_reach(SP,most_proposals).

% These two tie `within_reach` to the protocol: to its permission, and to its paths.
:- property label :: steps_are_the_permitted_proposals;
   0: actual_sp(0)=ASP & properties(ASP,0) & protocol(1)=idle & role_of(Ag,0)=subject;
   then 0: may_follow(ASP,NSP) <-> perPropose(Ag,NSP,0).

:- property label :: reach_is_what_compliant_agents_can_do;
   assuming :: compliant & -set_load(Load) & -acts(c);
   ctl :: within_reach(SP,most_proposals) <-> EF(actual_sp(0)=SP).
