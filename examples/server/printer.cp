% Agents share a printer. Anybody may turn up, and none of them is known beforehand.

:- sorts agent.
:- open agent.
:- variables A :: agent.

:- constants
    user, last_user                 :: inertialFluent(agent+none);
    member(agent)                   :: inertialFluent;
    powTake(agent), perTake(agent)  :: sdFluent;
    join(agent), take(agent),
    leave(agent), evict(agent)      :: exogenousAction.

:- initially user=none, last_user=none, -member(A).

noconcurrency.
join(A) causes member(A).
take(A) causes user=A & last_user=A if powTake(A).
leave(A) causes user=none if user=A.
evict(A) causes user=none.

% Only a member can take the printer, and nobody may have two turns in a row.
caused powTake(A) iff member(A), user=none.
caused perTake(A) iff last_user\=A.

:- norm act :: take(A);   by :: A;  power :: powTake(A);  permission :: perTake(A).
:- norm act :: leave(A);  by :: A;  power :: user=A.

:- timer fires :: evict(A);  while :: user=A;  for :: 10.
