% The emergent team, with agents that sooner or later do what the protocol asks of them.

:- include 'emergent.cp'; 'commitments.cp'.

:- fairness capable(T) ++ asked(T).
:- fairness asked(T) & able(H,T) ->> answered(H,T).
:- fairness first(T)\=none ->> capable(T).
