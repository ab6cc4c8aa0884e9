% Properties of the auction under the shipped transition and voting protocols.

:- property label :: price_never_falls;
   0: price=N;
   then 1: price >= N.

:- property label :: small_raise_is_sanctioned_when_fast;
   0: in_force(least_raise)=2 & role_of(Ag,0)=subject & bid(Ag,N) & N=price+1;
   then 1: sanctioned(Ag).

:- property label :: carried_motion_takes_effect;
   0: powDeclare(C,NSP,carried,1) & declare(C,NSP,carried,1);
   then 1: actual_sp(0)=NSP.

:- property label :: sold_to_a_bidder;
   invariant :: sold ->> [\/Ag | leader=Ag & role_of(Ag,0)=subject].

% Where the strict rules are in force, a sanction takes away the power to bid.
:- property label :: sanction_bars_bidding;  by :: SP;  expect :: fails(slow_open, fast_open);
   0: actual_sp(0)=SP & sanctioned(Ag);
   then 0: -powBid(Ag,N).

% The shortest way to other rules: propose, second, and let the time run out.
:- query label :: change_the_rules;  from :: initial;  maxstep :: 0..5;  expect :: solution;
   maxstep: actual_sp(0)=fast_open.
