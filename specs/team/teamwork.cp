% What emergent and fixed teams share. The file that includes this one says who is in the team, and
% how an agent comes to be committed to a task.

:- include 'holiday.cp'.

:- constants
    member(helper),
    committed(agent,task),
    done(task)            :: inertialFluent;
    capable(task),                              % i believes that its team can do the task
    holiday_booked        :: sdFluent;

    perform(agent,task)   :: exogenousAction.

:- initially -done(T), committed(i,T) <-> able(i,T).

caused capable(T) iff committed(Ag,T).
caused holiday_booked iff [/\T | done(T)].

% Doing a task includes telling i so.
nonexecutable perform(Ag,T) if -committed(Ag,T) ++ done(T).
perform(Ag,T) causes done(T).

noconcurrency.

:- norm act :: perform(Ag,T);  by :: Ag;  obligation :: committed(Ag,T) & -done(T).
