% The paper's rules, for emergent-fair.cp. There one agent acts at a time, so what a rule demands
% comes in the end, and not at once as printed. beliefs.cp has them as printed.

:- property label :: rule_5_6_at_once;  expect :: fails;
   ltl :: G(-capable(T) & -asked(T) ->> broadcast(T)).

:- property label :: rule_5_6_in_the_end;
   ltl :: G(-capable(T) & -asked(T) ->> F(broadcast(T))).

:- property label :: rule_5_7_in_the_end;
   ltl :: G(first(T)=H & -capable(T) ->> F(add(H,T))).

:- property label :: rule_5_8;
   ltl :: G(add(H,T) ->> X(G(member(H) & capable(T)))).
