% Properties of payments.cp. None needs fairness.

:- property label :: money_is_conserved;
   invariant :: money(buyer) + money(seller) = 2*purse.

% The same of every transition, reachable or not.
:- variables Total :: 0..4*purse.

:- property label :: no_step_makes_money;
   0: money(buyer) + money(seller) = Total;
   then 1: money(buyer) + money(seller) = Total.

:- property label :: no_deal_twice;
   ctl :: AG(box(propose(A,P), AG(box(propose(A,P), false)))).

:- property label :: always_ends;
   ctl :: AF(AG(ended)).

:- property label :: no_deal_changes_nothing;
   invariant :: stage\=agreed ->> owner(R)=seller & money(Ag)=purse.

:- property label :: agreement_moves_a_resource;
   invariant :: stage=agreed ->> [\/R | owner(R)=buyer].

:- property label :: always_agrees;  expect :: fails;
   ctl :: AF(stage=agreed).
