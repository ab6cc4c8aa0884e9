% The bargaining protocol, with a seller that does not challenge for ever.

:- include 'bargaining.cp'.

:- fairness ragent\=challenge.
