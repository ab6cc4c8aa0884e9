% Properties of full.cp: of the parts that it adds to dynamic.cp.

%% The desired point (section 5.4)

:- query label :: desired_points;  find :: Load, SP;  expect :: 3;
   0: load=Load & desired(SP,0).

:- property label :: some_point_is_desired;
   then 0: [\/SP | desired(SP,PL)].

:- property label :: no_duty_to_leave_a_desired_point;
   0: desired(actual_sp(PL),PL);  then 0: -oblPropose(Ag,NSP,PL).

% The utility threshold never forbids a move to it from a worse point: only distance can.
:- property label :: desired_point_may_be_proposed;
   0: powPropose(Ag,NSP,PL) & desired(NSP,PL) & actual_sp(PL)=ASP & properties(ASP,PL)
      & -desired(ASP,PL) & distance(NSP,ASP,PL) =< threshold_d(PL);
   then 0: perPropose(Ag,NSP,PL).

%% Seconding and objecting (section 5.4)

:- property label :: proposal_is_permitted_if_and_only_if_its_second_is;
   (0: powPropose(Ag,NSP,PL) & propose(Ag,NSP,PL)) & (1: powSecond(Ag1,NSP,PL));
   then (0: perPropose(Ag,NSP,PL)) <-> (1: perSecond(Ag1,NSP,PL)).

:- property label :: forbidden_second_is_sanctioned;
   0: powSecond(Ag,NSP,PL) & -perSecond(Ag,NSP,PL) & second(Ag,NSP,PL);
   then 1: sanctioned(Ag).

:- property label :: unsound_motion_without_a_vote_sanctions_the_others;
   0: protocol(PL+1)=pending & -sound(PL) & actual_sp(PL)=ASP & role_of(S,0)=subject & proposer(PL)\=S;
   1: actual_sp(PL)\=ASP;
   then 1: sanctioned(S).

%% The dispute (section 5.3)

:- property label :: only_the_parties_speak;
   invariant :: powClaim(Ag,Statement,PL) ++ powConcede(Ag,Statement,PL) ++ powRetract(Ag,Statement,PL)
            ->> disputing(PL) & (proposer(PL)=Ag ++ objector(PL)=Ag).

:- property label :: dispute_has_one_speaker;
   invariant :: disputing(PL) ->> count[Ag | powEndTurn(Ag,PL)] = 1.

:- property label :: no_vote_without_a_silent_turn;
   0: protocol(PL+1)\=executing;  1: protocol(PL+1)=executing;
   then 0: disputing(PL) & -moved(PL) & turn_ends.

:- property label :: settled_statement_stays_settled;
   0: disputing(PL) & status(Statement,PL)=Stance & Stance\=claimed;  1: disputing(PL);
   then 1: status(Statement,PL)=Stance.

:- property label :: speaker_has_a_permitted_move;
   invariant :: powEndTurn(Ag,PL) ->> perEndTurn(Ag,PL)
       ++ [\/Statement | powConcede(Ag,Statement,PL) ++ powRetract(Ag,Statement,PL)].

:- property label :: ignored_duty_in_a_dispute_is_sanctioned;
   0: (oblConcede(Ag,Statement,PL) ++ oblRetract(Ag,Statement,PL)) & role_of(Ag,0)=subject
      & (timeout(PL) ++ end_turn(Ag,PL));
   then 1: sanctioned(Ag).

% The statements are the tests of (47) and (53), so a dispute can expose just the unsound motions.
:- property label :: unsound_motion_has_an_unanswerable_attack;
   0: disputing(PL) & -sound(PL);
   then 0: [\/Attack | founded(Attack,PL)
                     & [/\Defence | answers(Defence,Attack) ->> -founded(Defence,PL)]].

:- property label :: sound_motion_can_be_defended;
   0: sound(PL) & founded(Attack,PL);
   then 0: [\/Defence | answers(Defence,Attack) & founded(Defence,PL)].

:- query label :: dispute_can_force_a_withdrawal;  from :: initial;  expect :: solution;
   maxstep: [\/Ag | oblRetract(Ag,adopt,0) & founded(too_poor,0) & status(too_poor,0)=conceded].

% A dispute ends if its turns time out. Each turn but the last has a move, and a move adds to the
% statements that are claimed or settled, which never become fewer.
:- macros progress -> count[Statement | status(Statement,PL)\=none]
                    + count[Statement | status(Statement,PL)=conceded ++ status(Statement,PL)=retracted].
:- variables Progress :: 0..12.

:- property label :: only_a_turn_with_a_move_has_a_next;
   0: turn(PL)\=none & timeout(PL);  1: disputing(PL);
   then (0: moved(PL)) & (1: -moved(PL)).

:- property label :: each_move_makes_progress;
   0: disputing(PL) & progress=Progress;  1: disputing(PL);
   then (1: progress >= Progress) & ((0: -moved(PL)) & (1: moved(PL)) ->> (1: progress > Progress)).
