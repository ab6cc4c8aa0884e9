% Bargaining among any number of agents, which the paper leaves to future work. By its Definitions 1
% to 3 a deal is a new allocation, with payments that add up to zero. Any trader may offer one, and it
% takes effect when all the others that it touches have accepted. Each can refuse it, or challenge it
% and be given an argument. There is one offer at a time.

:- macros traders -> 3;    % two or more
          purse -> 1.      % what each starts with, and the largest payment either way

:- sorts trader; resource; payment; answer.

:- objects
    t(1..traders)                            :: trader;
    1..traders                               :: resource;
    -purse..purse                            :: payment;
    awaited, challenged, accepted            :: answer.

:- variables Ag, Ag1 :: trader;  R :: resource;  P :: payment;  N :: 1..traders.

:- constants
    worth(trader,resource) :: 0..3;
    owner(resource)        :: inertialFluent(trader);
    money(trader)          :: additiveFluent(0..traders*purse);

    offerer                :: inertialFluent(trader+none);    % the deal on the table
    goes_to(resource)      :: inertialFluent(trader+none);    % none: it stays where it is
    owes(trader)           :: inertialFluent(payment);
    reply(trader)          :: inertialFluent(answer+none);    % none: the deal needs no answer from it

    agreed                 :: sdFluent;

    offer(trader), argue(trader,trader), withdraw(trader),
    accept(trader), refuse(trader), challenge(trader) :: exogenousAction;

    gets(resource)         :: exogenousAction(trader+none);     % the terms of an offer
    pays(trader)           :: exogenousAction(payment+none);
    settle                 :: action.

:- initially owner(N)=t(N), money(Ag)=purse, offerer=none.

% Each trader likes its own resource, and that of the next one better.
caused worth(t(N),N)=2 & worth(t(N), N mod traders + 1)=3.
default worth(Ag,R)=0.

noconcurrency.

% Whatever ends an offer clears the table.
caused goes_to(R)=none & owes(Ag)=0 & reply(Ag)=none if offerer=none.

%% The offer

:- macros offered -> [\/Ag1 | offer(Ag1)].

% Its terms name only what changes. They move a resource, and no money is made, lost or borrowed.
nonexecutable gets(R)\=none ++ pays(Ag)\=none if -offered.
nonexecutable gets(R)=owner(R).
nonexecutable pays(Ag)=P if P=0 ++ P>money(Ag).
nonexecutable offered & ([/\R | gets(R)=none] ++ sum[Ag | pays(Ag)] \= 0).

:- macros
    opens(#1)   -> offer(#1) & offerer=none;
    touches(#1) -> (pays(#1)\=none ++ [\/R | gets(R)= #1 ++ gets(R)\=none & owner(R)= #1]).

caused offerer=Ag after opens(Ag).
caused goes_to(R)=Ag after offerer=none & gets(R)=Ag.
caused owes(Ag)=P after offerer=none & pays(Ag)=P.
caused reply(Ag1)=awaited after opens(Ag) & touches(Ag1) where Ag1\=Ag.

%% Answers and arguments

accept(Ag) causes reply(Ag)=accepted if reply(Ag)=awaited.
challenge(Ag) causes reply(Ag)=challenged if reply(Ag)=awaited.
refuse(Ag) causes offerer=none if reply(Ag)=awaited.

argue(Ag,Ag1) causes reply(Ag1)=awaited if offerer=Ag, reply(Ag1)=challenged.
withdraw(Ag) causes offerer=none if offerer=Ag.

%% The deal, which is carried out in the step after the last acceptance

caused agreed iff offerer\=none, [/\Ag | reply(Ag)=accepted ++ reply(Ag)=none].
caused settle iff agreed.

settle causes offerer=none.
settle causes owner(R)=Ag if goes_to(R)=Ag.
settle decrements money(Ag) by P if owes(Ag)=P.

%% Powers and duties

:- norm act :: offer(Ag);  by :: Ag;  power :: offerer=none.
:- norm act :: accept(Ag);  by :: Ag;  power :: reply(Ag)=awaited.
:- norm act :: refuse(Ag);  by :: Ag;  power :: reply(Ag)=awaited.
:- norm act :: challenge(Ag);  by :: Ag;  power :: reply(Ag)=awaited.
:- norm act :: withdraw(Ag);  by :: Ag;  power :: offerer=Ag.
:- norm act :: argue(Ag,Ag1);  by :: Ag;
   power :: offerer=Ag & reply(Ag1)=challenged;  obligation :: offerer=Ag & reply(Ag1)=challenged.

:- hide worth; agreed.
:- allow unused.    % `worth` binds nobody: the property files say what rational traders do with it
