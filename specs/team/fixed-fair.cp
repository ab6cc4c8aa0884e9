% The fixed team, with agents that sooner or later do what the protocol asks of them.

:- include 'fixed.cp'; 'commitments.cp'.

:- fairness member(H) & able(H,T) ->> capable(T).
