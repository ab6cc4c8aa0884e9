% An auction whose bidders can change its rules. Only level 0 is written here: proposing,
% seconding, objecting and voting come from the shipped files, which are found by their folder.

:- include 'resource-sharing/voting.cp'.

:- objects seller, ann, bob, cy :: agent.

caused standing(seller)=chair.
default standing(Ag)=subject.

%% The degrees of freedom: the least raise, and whether a sanctioned agent can bid

:- objects
    least_raise, admitted :: degree;
    1, 2, everyone, unsanctioned :: dof_value;
    slow_open, slow_strict, fast_open, fast_strict, by_half, by_two_thirds :: point.

:- macros
    rules(#1,#2,#3) -> level_of(#1)=0 & dof(least_raise,#1)= #2 & dof(admitted,#1)= #3;
    in_force(#1)    -> dof(#1,actual_sp(0)).

caused rules(slow_open, 1, everyone) & rules(slow_strict, 1, unsanctioned).
caused rules(fast_open, 2, everyone) & rules(fast_strict, 2, unsanctioned).
caused level_of(by_half)=1 & dof(majority,by_half)=simple.
caused level_of(by_two_thirds)=1 & dof(majority,by_two_thirds)=two_thirds.

caused properties(SP,PL) iff level_of(SP)=PL.

% The distance is the number of degrees that differ.
:- variables D :: degree.
caused distance(SP,SP1,PL) = count[D | dof(D,SP)\=dof(D,SP1)] if level_of(SP)=PL, level_of(SP1)=PL.

caused eu(slow_open,0)=4 & eu(slow_strict,0)=5 & eu(fast_open,0)=6 & eu(fast_strict,0)=7.
caused eu(SP,1)=5 if level_of(SP)=1.

:- initially actual_sp(0)=slow_open, actual_sp(1)=by_half, threshold_d(PL)=1, threshold_eu(PL)=4.

%% The auction

:- sorts amount.
:- objects 0..5 :: amount.
:- variables N :: amount.

:- constants
    price  :: inertialFluent(amount);
    leader :: inertialFluent(agent+none);
    sold   :: inertialFluent;
    powBid(agent,amount), perBid(agent,amount), powSell(agent) :: sdFluent;
    bid(agent,amount), sell(agent) :: exogenousAction.

:- initially price=0, leader=none, -sold.

caused powBid(Ag,N) iff
    role_of(Ag,0)=subject, -sold, N > price, (in_force(admitted)=everyone ++ -sanctioned(Ag)).
caused perBid(Ag,N) iff powBid(Ag,N), (in_force(least_raise)=1 ++ N >= price+2).

bid(Ag,N) causes price=N & leader=Ag if powBid(Ag,N).
bid(Ag,N) causes sanctioned(Ag) if role_of(Ag,0)=subject, -perBid(Ag,N).

% Nothing is sold while its rules are in question.
caused powSell(C) iff role_of(C,0)=chair, leader\=none, -sold, protocol(1)=idle.
sell(C) causes sold if powSell(C).

:- show price; leader; sold; sanctioned; actual_sp; protocol; voted.
