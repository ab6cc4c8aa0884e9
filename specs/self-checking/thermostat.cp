% An office is to be kept at 19 to 21 degrees from 8:00 to 17:00, with the best source of energy
% that is at hand. Time is in minutes since the first midnight.

:- sorts source; degrees.
:- objects solar_panel, gas, external_electricity :: source; 15..25 :: degrees.
:- variables S :: source; T :: degrees.

:- constants
    temperature       :: inertialFluent(degrees);
    available(source) :: inertialFluent;

    sense(degrees), lose(source), regain(source), modify_temperature(source) :: exogenousAction.

noconcurrency.

sense(T) causes temperature=T.
lose(S) causes -available(S).
regain(S) causes available(S).

modify_temperature(S) causes temperature=20.
nonexecutable modify_temperature(S) if -available(S).

:- initially temperature=20, available(S).

:- macros
    in_range    -> temperature >= 19 & temperature =< 21;
    best_source -> (modify_temperature(solar_panel), modify_temperature(gas),
                    modify_temperature(external_electricity)).

:- monitor label :: comfortable;
   always       :: in_range;
   within       :: 480..1020;
   period       :: 1440;
   every        :: 10;
   repeats      :: true;
   on_violation :: best_source.

% A correction that does not last five minutes is reported, and left to the next check.
:- monitor label :: stays_comfortable;
   after  :: modify_temperature(_);
   always :: in_range;
   within :: 0..5.
