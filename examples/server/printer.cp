% Agents share a printer. Each action has a fluent per_ACTION that says when it is permitted.

:- sorts agent.
:- objects ann, bob :: agent.
:- variables A :: agent.

:- constants
    user, last_user                   :: inertialFluent(agent+none);
    per_take(agent), per_leave(agent) :: sdFluent;
    take(agent), leave(agent)         :: exogenousAction.

:- initially user=none, last_user=none.

noconcurrency.
take(A) causes user=A & last_user=A.
leave(A) causes user=none if user=A.

% Nobody may have two turns in a row.
caused per_take(A) iff user=none, last_user\=A.
caused per_leave(A) iff user=A.
