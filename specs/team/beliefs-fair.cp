% The team with beliefs, in which each helper replies and each member does its part, sooner or later.

:- include 'beliefs.cp'.

:- fairness asked(T) ->> reply(H,T)\=none.
:- fairness takes_on(Ag,T) ->> done(T).
