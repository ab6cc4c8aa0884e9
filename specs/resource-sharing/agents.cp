% Agents, roles and sanctions: what every level shares. A population gives the agents and `standing`.

:- sorts agent; role.
:- objects chair, subject, voter, fcs :: role.

:- variables Ag, Ag1, S, S1, S2, C, VC, FCS :: agent.

:- macros standing_kind -> role.    % rigid, unless the including file has defined this macro

:- constants
    standing(agent)         :: standing_kind;    % the role at level 0
    sanctioned(agent)       :: inertialFluent;
    sanction_expires(agent) :: exogenousAction.

sanction_expires(Ag) causes -sanctioned(Ag).

:- initially -sanctioned(Ag).
