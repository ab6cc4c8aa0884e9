% Questions about the auction.

:- query label :: ann_can_win;  from :: initial;  maxstep :: 0..5;  expect :: solution;
   maxstep: won(ann) & price=2.

:- property label :: price_never_falls;
   0: price=A;
   then 1: price>=A.

:- property label :: winner_pays;
   invariant :: won(B) ->> price>0.

:- property label :: win_is_final;
   ctl :: AG(won(B) ->> AG(won(B))).
