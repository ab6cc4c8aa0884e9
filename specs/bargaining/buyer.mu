% What a buyer checks before it joins bargaining.cp. All of these hold.

% Some run leads to an acceptance.
can_succeed += diam([in(accept, a(buyer,b1))], tt) or diam(-[], can_succeed).

% Every offer and every argument is answered in the next step.
always_answered -= box([out(offer, a(buyer,b1)), out(argue, a(buyer,b1))], answered)
               and box(-[], always_answered).
answered += diam(-[], tt)
        and box(-[in(accept, a(buyer,b1)), in(refuse, a(buyer,b1)), in(challenge, a(buyer,b1))], ff).

% After an acceptance, the resource is certain to arrive.
accept_delivers -= box([in(accept, a(buyer,b1))], delivered) and box(-[], accept_delivers).
delivered += owner(want)=a(buyer,b1) or (diam(-[], tt) and box(-[], delivered)).

% The protocol never jams.
no_deadlock -= diam(-[], tt) and box(-[], no_deadlock).

verify([can_succeed, always_answered, accept_delivers, no_deadlock]).
