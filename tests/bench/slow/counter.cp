:- constants c :: inertialFluent(0..10000); t :: exogenousAction. :- initially c=0. t causes c=c+1 if c<10000. :- property invariant:: c<10000.
