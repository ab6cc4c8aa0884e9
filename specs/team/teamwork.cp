% What emergent and fixed teams share, after the team protocol of Concurrent MetateM. Agent i wants
% a holiday, which takes three tasks, and can do only one of them. The file that includes this one
% says who is in the team, and how an agent comes to be committed to a task.

:- sorts agent >> helper; task.

:- objects
    i                                 :: agent;
    cars, hotels, agency              :: helper;
    book_flight, book_hotel, rent_car :: task.

:- variables Ag :: agent;  H, H1 :: helper;  T :: task.

:- constants
    able(agent,task)      :: boolean;           % what an agent can do by itself
    member(helper),
    committed(agent,task),
    done(task)            :: inertialFluent;
    capable(task),                              % i believes that its team can do the task
    holiday_booked        :: sdFluent;

    perform(agent,task)   :: exogenousAction.

% Try -D car_rental=false, for a world in which nobody rents out cars.
:- macros car_rental -> true.

caused able(i,book_flight) & able(hotels,book_hotel) & able(agency,book_hotel).
caused (car_rental ->> able(cars,rent_car) & able(agency,rent_car)).
default -able(Ag,T).

:- initially -done(T), committed(i,T) <-> able(i,T).

caused capable(T) iff committed(Ag,T).
caused holiday_booked iff [/\T | done(T)].

% Doing a task includes telling i so.
nonexecutable perform(Ag,T) if -committed(Ag,T) ++ done(T).
perform(Ag,T) causes done(T).

noconcurrency.

:- hide able.
