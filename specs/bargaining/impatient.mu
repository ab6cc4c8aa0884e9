% A buyer that wants a decision on its offer should not join: this fails, with an endless round of
% challenges. A .mu file speaks of all paths, so it fails on fair.cp as well.

offer_is_decided -= box([out(offer, a(buyer,b1))], decision) and box(-[], offer_is_decided).
decision += diam(-[], tt) and box(-[in(accept, a(buyer,b1)), in(refuse, a(buyer,b1))], decision).

verify([offer_is_decided]).
