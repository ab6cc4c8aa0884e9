% The market, with traders that meet each challenge, and do not challenge for ever.

:- include 'market.cp'.

:- fairness reply(Ag)\=challenged.

% This must be strong fairness: after each challenge, the trader cannot answer for a while.
:- fairness reply(Ag)=awaited & (accept(Ag) ++ refuse(Ag)) if reply(Ag)=awaited.
