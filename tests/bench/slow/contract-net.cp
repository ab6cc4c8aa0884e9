:- macros n -> 3; maxprice -> 3; deadline -> 2.
:- sorts contractor; stage; price.
:- objects c(1..n) :: contractor; idle0, bidding, awarding, working, done :: stage; 1..maxprice :: price.
:- variables A, B :: contractor; P, Q :: price; T :: 0..deadline.
:- constants
  stage :: inertialFluent(stage);
  offer(contractor) :: inertialFluent(price+none);
  winner :: inertialFluent(contractor+none);
  clock :: inertialFluent(0..deadline);
  fined(contractor), mgrFined :: inertialFluent;
  powCfp, powBid(contractor), powAward(contractor), perAward(contractor), oblAward, oblDeliver(contractor) :: sdFluent;
  cfp, tick, bid(contractor,price), award(contractor), deliver(contractor), payFine(contractor) :: exogenousAction.
:- initially stage=idle0, offer(A)=none, winner=none, clock=0, -fined(A), -mgrFined.
noconcurrency.
caused powCfp iff stage=idle0 ++ stage=done.
caused powBid(A) iff stage=bidding & offer(A)=none & -fined(A).
caused powAward(A) iff stage=awarding & offer(A)\=none.
caused perAward(A) iff powAward(A) & offer(A)=P & [/\B /\Q | offer(B)=Q ->> Q>=P].
caused oblAward iff [\/A | perAward(A)].
caused oblDeliver(A) iff stage=working & winner=A.
cfp causes stage=bidding & clock=0 & winner=none & offer(A)=none if powCfp.
bid(A,P) causes offer(A)=P if powBid(A).
award(A) causes winner=A & stage=working & clock=0 if powAward(A).
award(A) causes mgrFined if powAward(A) & -perAward(A).
deliver(A) causes stage=done if oblDeliver(A).
payFine(A) causes -fined(A).
tick causes clock=T+1 if clock=T & -powCfp where T<deadline.
tick causes stage=awarding & clock=0 if clock=deadline & stage=bidding.
tick causes stage=done if clock=deadline & (stage=awarding ++ stage=working).
tick causes mgrFined if clock=deadline & oblAward.
tick causes fined(A) if clock=deadline & oblDeliver(A).
:- fairness tick.

:- query label :: can_fine; from :: initial; maxstep :: 0..12; expect :: solution; maxstep: fined(c(1)).
:- property label :: per_implies_pow; invariant :: perAward(A) ->> powAward(A).
:- property label :: one_obliged; invariant :: count[A | oblDeliver(A)] =< 1.
:- property label :: winner_bid; invariant :: winner=A ->> offer(A)\=none.
:- property label :: cheapest_or_fined; invariant :: winner=A & offer(A)=P & offer(B)=Q & Q<P ->> mgrFined.
:- property label :: deliver_or_fine; ctl :: AG(oblDeliver(A) ->> AF(stage=done)).
:- property label :: can_restart; ctl :: AG(EF(stage=bidding)).
:- property label :: can_comply; ctl :: AG(oblDeliver(A) ->> diam(deliver(A), -fined(A))).
