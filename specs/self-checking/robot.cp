% A cleaning robot watches its own battery. Time is in minutes.

:- sorts level.
:- objects 0..10 :: level.
:- variables L :: level.

:- constants
    charge        :: inertialFluent(level);
    user_alerted  :: inertialFluent;

    move, clean, dry_flood, recharge, alert_user, acknowledge :: exogenousAction.

noconcurrency.

recharge causes charge=10.
move causes charge=L-1 if charge=L where L>=1.
clean causes charge=L-2 if charge=L where L>=2.
dry_flood causes charge=L-6 if charge=L where L>=6.
nonexecutable move if charge<1.
nonexecutable clean if charge<2.
nonexecutable dry_flood if charge<6.

alert_user causes user_alerted.
acknowledge causes -user_alerted.

:- initially charge=5, -user_alerted.

% Under normal use a charge lasts six hours; if it does not, the battery may be faulty. Heavy use
% is an excuse, and sends the robot to the charger.
:- monitor label :: charge_lasts;
   after        :: recharge;
   always       :: charge > 2;
   within       :: 0..360;
   expected     :: (move ++ clean)*;
   broken_by    :: dry_flood;
   on_violation :: alert_user;
   on_broken    :: recharge.

% Six hours after a recharge the next is due. No state satisfies this rule: only a recharge ends it.
:- monitor label :: recharge_due;
   after        :: recharge;
   eventually   :: false;
   within       :: 0..360;
   broken_by    :: recharge;
   on_violation :: recharge.
