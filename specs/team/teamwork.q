% What holds of either team, with or without fairness.

:- property label :: only_members_are_committed;
   invariant :: committed(H,T) ->> member(H).

:- property label :: belief_is_justified;
   invariant :: capable(T) ->> able(i,T) ++ [\/H | member(H) & committed(H,T) & able(H,T)].

:- property label :: one_helper_for_a_task;
   invariant :: committed(H,T) & committed(H1,T) ->> H=H1.

:- property label :: goal_needs_help;
   invariant :: holiday_booked ->> [\/H \/T | member(H) & committed(H,T)].

:- property label :: goal_stays_possible;
   ctl :: AG(EF(holiday_booked)).
