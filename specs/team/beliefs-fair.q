% Properties of beliefs-fair.cp, beside those of beliefs.q.

% What the paper's rule (5.3) is used for: a capable team makes its belief come true.
:- property label :: capable_team_delivers;
   ltl :: G(believes(i,will_be_done(T)) & capable(T) ->> F(done(T))).

:- property label :: belief_in_the_goal_is_right;
   ltl :: G(believes(Ag,achievable) ->> F(holiday_booked)).

% It holds with -D car_rental=false too, where the team comes to know that it must fail.
:- property label :: team_learns_the_truth;
   ltl :: F(G([/\H | added(H) ->> (believes(H,achievable) <-> F(holiday_booked))
                                & (believes(H,unachievable) <-> G(-holiday_booked))])).
