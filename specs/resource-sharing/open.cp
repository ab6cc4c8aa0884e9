% The dynamic protocol as an open system: any number of subjects, which need no declaration, join
% and leave. The laws of floor control, proposing and voting are those that dynamic.cp includes.

:- macros
    standing_kind  -> sdFluent(role+none);
    queue_laws     -> 'open-queue.cp';
    candidate_laws -> 'open-queue.cp'.

:- include 'dynamic-floor-control.cp';
           'specification-space.cp';
           'transition-protocol.cp';
           'voting.cp';
           'timers.cp'.

%% Joining and leaving

:- open agent :: 3.
:- objects c, server :: agent.

:- constants
    member(agent)             :: inertialFluent;
    join(agent), leave(agent) :: exogenousAction.

caused standing(c)=chair.
caused standing(server)=fcs.
caused standing(Ag)=subject if member(Ag) where Ag\=c, Ag\=server.
default standing(Ag)=none.

join(Ag) causes member(Ag) if standing(Ag)=none.

% The shared laws take away a leaver's request, floor and vote. Its sanction stays.
leave(S) causes -member(S).
leave(S) causes -overdue if holder(S).
leave(S) causes protocol(PL+1)=idle if proposer(PL)=S.

:- norm act :: join(Ag);  by :: Ag;  power :: standing(Ag)=none.
:- norm act :: leave(Ag);  by :: Ag;  power :: member(Ag).

%% The start

:- initially
    -member(Ag), voted(Ag,L)=none,
    actual_sp(0)=sp4, actual_sp(1)=sp25, load=low,
    threshold_d(0)=6, threshold_d(1)=3, threshold_eu(PL)=5.

% One event can change the powers of every subject, so results leave powers and roles out.
:- show member; sanctioned; requested; best_candidate; holder; overdue; load; actual_sp; threshold_d;
        threshold_eu; protocol; motion; proposer; seconded; objected; voted; closed.
:- allow unused :: 'floor-control.cp'.    % the power to request a manipulation is only asked about
