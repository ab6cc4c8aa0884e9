% A team that is given at the start, and admits nobody. Nothing here makes anybody act:
% fixed-fair.cp does that.

:- include 'teamwork.cp'.

:- constants
    turned_away(helper) :: inertialFluent;

    apply(helper), delegate(helper,task) :: exogenousAction.

% No law changes the membership: that is what makes the team fixed.
:- allow never-caused.
:- initially member(cars), member(hotels), -member(agency), -committed(H,T), -turned_away(H).

nonexecutable apply(H) if member(H).
apply(H) causes turned_away(H).

nonexecutable delegate(H,T) if -member(H) ++ -able(H,T) ++ capable(T).
delegate(H,T) causes committed(H,T).

:- norm act :: apply(H);  by :: H.
:- norm act :: delegate(H,T);  by :: i;  obligation :: member(H) & able(H,T) & -capable(T).
