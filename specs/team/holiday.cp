% The scenario of the team protocol of Concurrent MetateM. Agent i wants a holiday, which takes three
% tasks, and can do only one of them.

:- sorts agent >> helper; task.

:- objects
    i                                 :: agent;
    cars, hotels, agency              :: helper;
    book_flight, book_hotel, rent_car :: task.

:- variables Ag :: agent;  H, H1 :: helper;  T :: task.

:- constants able(agent,task) :: boolean.    % what an agent can do by itself

% Try -D car_rental=false, for a world in which nobody rents out cars.
:- macros car_rental -> true.

caused able(i,book_flight) & able(hotels,book_hotel) & able(agency,book_hotel).
caused (car_rental ->> able(cars,rent_car) & able(agency,rent_car)).
default -able(Ag,T).

:- hide able.
