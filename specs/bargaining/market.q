% Properties of market.cp, with or without fairness.

:- property label :: money_is_conserved;
   invariant :: sum[Ag | money(Ag)] = traders*purse.

:- property label :: no_loss_without_consent;
   invariant :: agreed & (owes(Ag)\=0 ++ [\/R | goes_to(R)\=none & owner(R)=Ag])
            ->> offerer=Ag ++ reply(Ag)=accepted.

:- property label :: only_a_deal_moves_anything;
   0: owner(R)=Ag & -agreed;  then 1: owner(R)=Ag.

:- property label :: one_refusal_ends_an_offer;
   0: reply(Ag)=awaited & refuse(Ag);  then 1: offerer=none.

:- property label :: every_deal_can_be_paid;
   invariant :: owes(Ag) =< money(Ag) & sum[Ag1 | owes(Ag1)] = 0.

%% Rational traders: no deal is carried out by which one of them loses

:- macros
    gain(#1)     -> sum[R | worth(#1,R) if goes_to(R)= #1]
                  - sum[R | worth(#1,R) if goes_to(R)\=none & owner(R)= #1] - owes(#1);
    rational     -> [/\Ag | settle ->> gain(Ag) >= 0];
    between_two  -> count[Ag | reply(Ag)\=none] =< 1;
    all_are_best -> [/\N | owner(N mod traders + 1)=t(N)].

% The resources can go round the ring in one deal of all.
:- query label :: all_can_gain_together;  from :: initial;  assuming :: rational;  expect :: solution;
   maxstep: all_are_best.

% With three or more and a purse of 1, no two can afford to begin.
:- query label :: pairs_cannot;  from :: initial;  assuming :: rational & between_two;
   expect :: no_solution;
   maxstep: [\/N | owner(N)\=t(N)].
