% Holds of market-fair.cp. It fails of market.cp, where traders may dawdle or challenge for ever.

:- property label :: every_offer_is_decided;
   ltl :: G(F(offerer=none)).
