% The best candidate of a fixed population under each value of `bc`, for dynamic-floor-control.cp.

:- include 'dynamic-floor-control.cp'.

:- constants preferred(agent) :: sdFluent; drawn :: sdFluent(agent+none).

caused preferred(S) if in_force(bc)=rmt, waiting(S), requested(S)=appB.
caused preferred(S) if in_force(bc)=unsanctioned, waiting(S), -sanctioned(S).
default -preferred(S).

caused eligible(S) iff preferred(S) ++ waiting(S) & [/\S1 | -preferred(S1)].

caused best_candidate=S if in_force(bc)\=random, earliest(S).
caused best_candidate=S if drawn=S, waiting(S).

% Defaults that disagree leave a free choice, which is made anew in each state.
default drawn=S if in_force(bc)=random, waiting(S).
default drawn=none if in_force(bc)\=random ++ [/\S | -waiting(S)].
