% An English auction.

:- sorts bidder; amount.
:- objects ann, bob :: bidder; 1..3 :: amount.
:- variables B :: bidder; A :: amount.

:- constants
    open               :: inertialFluent;
    leader             :: inertialFluent(bidder+none);
    price              :: inertialFluent(0..3);
    won(bidder)        :: sdFluent;
    bid(bidder,amount),
    hammer             :: exogenousAction.

:- initially open, leader=none, price=0.

bid(B,A) causes leader=B & price=A if open & A>price.
hammer causes -open.
caused won(B) iff leader=B & -open.
noconcurrency.
