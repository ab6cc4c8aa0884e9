% The meta procedures end (section 6). The first holds of dynamic-fair.cp, and fails of dynamic.cp.

:- property label :: meta_procedure_ends;
   ctl :: AG(AF(protocol(L)=idle)).

% Nothing limits how many there are.
:- property label :: finitely_many_meta_procedures;  expect :: fails;
   ltl :: F(G(protocol(1)=idle)).
