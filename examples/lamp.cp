% Indirect effects, defaults and chance: a lamp with two switches, and a bulb that may blow.

:- sorts switch.
:- objects upstairs, downstairs :: switch.
:- variables S :: switch.

:- constants
    up(switch), blown :: inertialFluent;
    lit               :: sdFluent;
    flip(switch), replace_bulb :: exogenousAction.

:- initially -up(S), -blown.

flip(S) causes up(S) if -up(S).
flip(S) causes -up(S) if up(S).
flip(S) may cause blown if -lit.
replace_bulb causes -blown.
nonexecutable replace_bulb if -blown.

% No action mentions the light: it follows from the state.
caused lit if up(upstairs)\=up(downstairs), -blown.
default -lit.

:- property label :: flipping_both_changes_nothing;
   0: lit & flip(upstairs) & flip(downstairs);
   then 1: lit.

:- property label :: flipping_one_gives_light;  expect :: fails;
   0: -lit & -blown & flip(upstairs) & -flip(downstairs);
   then 1: lit.

:- property label :: light_can_always_be_had;
   ctl :: AG(EF(lit)).
