% A dispute about a motion, in place of end-argumentation.cp. To swap it in, define the macro
% argumentation_laws as this file's name, as full.cp does. Section 5.3 names the parties and the
% topic; the rules are ours.
%
% The proposer and the first objector take turns to claim, concede and retract. A turn with no move
% ends the dispute and opens the vote. Each statement is claimed once and settled once, so there is one.

:- include 'transition-protocol.cp'.

:- sorts side; statement >> (attack; defence); stance.

:- objects
    proponent, opponent          :: side;
    claimed, conceded, retracted :: stance.

:- variables
    Side :: side;  Statement :: statement;  Attack :: attack;  Defence :: defence;  Stance :: stance.

%% What can be said. The thesis, `adopt`, is attacked, and an attack may be answered by a defence.

:- objects
    adopt                        :: statement;
    too_far, too_poor, worse     :: attack;
    better, good_enough          :: defence.

:- constants
    side_of(statement)                  :: side;
    answers(defence,attack)             :: boolean;
    founded(statement,changeable_level) :: sdFluent.    % it is true of the motion

caused side_of(Attack)=opponent.
default side_of(Statement)=proponent.

caused answers(better,too_poor) & answers(good_enough,worse).
default -answers(Defence,Attack).

caused founded(too_far,PL) if
    motion(PL)=NSP, actual_sp(PL)=ASP, distance(NSP,ASP,PL) > threshold_d(PL).
caused founded(too_poor,PL) if motion(PL)=NSP, eu(NSP,PL) < threshold_eu(PL).
caused founded(good_enough,PL) if motion(PL)=NSP, eu(NSP,PL) >= threshold_eu(PL).
caused founded(worse,PL) if motion(PL)=NSP, actual_sp(PL)=ASP, eu(NSP,PL) < eu(ASP,PL).
caused founded(better,PL) if motion(PL)=NSP, actual_sp(PL)=ASP, eu(NSP,PL) > eu(ASP,PL).
default -founded(Statement,PL).

%% The state of a dispute

:- constants
    objector(changeable_level)           :: inertialFluent(agent+none);
    turn(changeable_level)               :: inertialFluent(side+none);
    moved(changeable_level)              :: inertialFluent;    % in this turn
    status(statement,changeable_level)   :: inertialFluent(stance+none);

    disputing(changeable_level),
    speaks(agent,side,changeable_level),
    stands(statement,changeable_level),
    answered(attack,changeable_level),

    powClaim(agent,statement,changeable_level), perClaim(agent,statement,changeable_level),
    powConcede(agent,statement,changeable_level), oblConcede(agent,statement,changeable_level),
    powRetract(agent,statement,changeable_level), oblRetract(agent,statement,changeable_level),
    powEndTurn(agent,changeable_level), perEndTurn(agent,changeable_level) :: sdFluent;

    claim(agent,statement,changeable_level),
    concede(agent,statement,changeable_level),
    retract(agent,statement,changeable_level),
    end_turn(agent,changeable_level) :: exogenousAction.

object(Ag,NSP,PL) causes objector(PL)=Ag if powObject(Ag,NSP,PL), protocol(PL+1)=pending, -objected(PL).

caused disputing(PL) iff protocol(PL+1)=pending, seconded(PL), objected(PL).

% The motion is the claim of the thesis, so the opponent speaks first.
caused turn(PL)=opponent & status(adopt,PL)=claimed if disputing(PL) after -disputing(PL).

% What was said stays on record for the voters.
caused turn(PL)=none & -moved(PL) if -disputing(PL).
caused objector(PL)=none & status(Statement,PL)=none if -objected(PL).

caused speaks(Ag,proponent,PL) iff turn(PL)=proponent, proposer(PL)=Ag.
caused speaks(Ag,opponent,PL) iff turn(PL)=opponent, objector(PL)=Ag.

caused stands(Statement,PL) iff status(Statement,PL)=claimed ++ status(Statement,PL)=conceded.
caused answered(Attack,PL) iff answers(Defence,Attack), stands(Defence,PL).

%% Claiming: in one's turn, against a standing claim of the other side. Only the truth is permitted.

caused powClaim(Ag,Attack,PL) iff
    speaks(Ag,opponent,PL), status(Attack,PL)=none, status(adopt,PL)=claimed.
caused powClaim(Ag,Defence,PL) iff
    speaks(Ag,proponent,PL), status(Defence,PL)=none, answers(Defence,Attack), stands(Attack,PL).
caused -powClaim(Ag,adopt,PL).

caused perClaim(Ag,Statement,PL) iff powClaim(Ag,Statement,PL), founded(Statement,PL).

claim(Ag,Statement,PL) causes status(Statement,PL)=claimed & moved(PL) if powClaim(Ag,Statement,PL).
claim(Ag,Statement,PL) causes sanctioned(Ag) if role_of(Ag,0)=subject, -perClaim(Ag,Statement,PL).

%% Conceding: a claim of the other side. A true one must be conceded.

caused powConcede(Ag,Statement,PL) iff
    speaks(Ag,Side,PL), side_of(Statement)\=Side, status(Statement,PL)=claimed.
caused oblConcede(Ag,Statement,PL) iff powConcede(Ag,Statement,PL), founded(Statement,PL).

concede(Ag,Statement,PL) causes status(Statement,PL)=conceded & moved(PL)
    if powConcede(Ag,Statement,PL).

%% Retracting: one's own claim, if it has not been conceded

caused powRetract(Ag,Statement,PL) iff
    speaks(Ag,Side,PL), side_of(Statement)=Side, status(Statement,PL)=claimed.

% A false claim must go, and so must the thesis if a conceded attack has no answer.
caused oblRetract(Ag,Statement,PL) if
    powRetract(Ag,Statement,PL), -founded(Statement,PL) where Statement\=adopt.
caused oblRetract(Ag,adopt,PL) if
    powRetract(Ag,adopt,PL), status(Attack,PL)=conceded, -answered(Attack,PL).
default -oblRetract(Ag,Statement,PL).

retract(Ag,Statement,PL) causes status(Statement,PL)=retracted & moved(PL)
    if powRetract(Ag,Statement,PL) where Statement\=adopt.

% To retract the thesis is to withdraw the motion.
retract(Ag,adopt,PL) causes protocol(PL+1)=idle if powRetract(Ag,adopt,PL).

%% Turns: the speaker ends one, or its time runs out. It must not end with a duty undone.

:- macros
    has_duty(#1) -> [\/Statement | oblConcede(#1,Statement,PL) ++ oblRetract(#1,Statement,PL)];
    turn_ends    -> (timeout(PL) ++ [\/Ag | end_turn(Ag,PL) & powEndTurn(Ag,PL)]).

caused powEndTurn(Ag,PL) iff speaks(Ag,Side,PL).
caused perEndTurn(Ag,PL) iff powEndTurn(Ag,PL), -has_duty(Ag).

caused turn(PL)=opponent & -moved(PL) after turn_ends & moved(PL) & turn(PL)=proponent.
caused turn(PL)=proponent & -moved(PL) after turn_ends & moved(PL) & turn(PL)=opponent.
caused protocol(PL+1)=executing after turn_ends & disputing(PL) & -moved(PL).

end_turn(Ag,PL) causes sanctioned(Ag) if role_of(Ag,0)=subject, -perEndTurn(Ag,PL).
timeout(PL) causes sanctioned(Ag) if has_duty(Ag).

%% What the fluents mean

:- norm act :: claim(Ag,Statement,PL);  by :: Ag;
   power :: powClaim(Ag,Statement,PL);  permission :: perClaim(Ag,Statement,PL).
:- norm act :: concede(Ag,Statement,PL);  by :: Ag;
   power :: powConcede(Ag,Statement,PL);  obligation :: oblConcede(Ag,Statement,PL).
:- norm act :: retract(Ag,Statement,PL);  by :: Ag;
   power :: powRetract(Ag,Statement,PL);  obligation :: oblRetract(Ag,Statement,PL).
:- norm act :: end_turn(Ag,PL);  by :: Ag;
   power :: powEndTurn(Ag,PL);  permission :: perEndTurn(Ag,PL).

:- hide side_of; answers; founded; disputing; speaks; stands; answered; moved.
