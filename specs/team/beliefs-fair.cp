% The team with beliefs, in which each helper replies and each member does its part, sooner or later.

:- include 'beliefs.cp'.

:- fairness asked(T) ->> believes(H,will_be_done(T)) ++ declined(H,T).
:- fairness takes_on(Ag,T) ->> done(T).
