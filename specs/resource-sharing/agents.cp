% Agents, roles and sanctions: what every level shares. A population gives the agents and `standing`.

:- sorts agent; role.
:- objects chair, subject, voter, fcs :: role.

:- variables Ag, Ag1, S, S1, S2, C, VC, FCS :: agent.

:- constants
    standing(agent)         :: role;    % the role at level 0, which never changes
    sanctioned(agent)       :: inertialFluent;
    sanction_expires(agent) :: exogenousAction.

sanction_expires(Ag) causes -sanctioned(Ag).

:- initially -sanctioned(Ag).
