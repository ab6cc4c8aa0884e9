% An agent that runs out of time on a goal that is still possible changes its planner and tries
% again. When it has tried every planner, it gives up.

:- sorts goal; planner.
:- objects deliver_parcel, tidy_up :: goal; greedy, thorough :: planner.
:- variables G :: goal; P :: planner.

:- constants
    using(goal) :: inertialFluent(planner+none);
    tried(goal,planner), possible(goal), timed_out(goal), achieved(goal) :: inertialFluent;

    adopt(goal), achieve(goal), time_out(goal), rule_out(goal),
    replace_planner(goal,planner), retry(goal), give_up(goal) :: exogenousAction.

caused tried(G,P) if using(G)=P.

adopt(G) causes using(G)=greedy.
nonexecutable adopt(G) if using(G)\=none.

achieve(G) causes achieved(G).
time_out(G) causes timed_out(G).
rule_out(G) causes -possible(G).

replace_planner(G,P) causes using(G)=P.
replace_planner(G,P) causes retry(G).
nonexecutable replace_planner(G,P) if tried(G,P).

retry(G) causes -timed_out(G).
give_up(G) causes using(G)=none.

% One thing at a time happens to a goal, apart from the retry that comes with a new planner.
nonexecutable retry(G) & time_out(G).
nonexecutable adopt(G) & give_up(G).
nonexecutable replace_planner(G,P) & (adopt(G) ++ give_up(G)).
nonexecutable replace_planner(G,greedy) & replace_planner(G,thorough).

:- initially using(G)=none, -tried(G,P), possible(G), -timed_out(G), -achieved(G).

:- monitor label :: not_stuck;
   after        :: adopt(G) ++ retry(G);
   never        :: timed_out(G) & possible(G) & -achieved(G);
   broken_by    :: achieve(G) ++ rule_out(G);
   on_violation :: replace_planner(G,_), give_up(G).
