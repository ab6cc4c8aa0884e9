% A small protocol with a loop and a dead end, for temporal-files.test.

:- sorts place; message; agent; role; id; test.
:- objects start, asked, inside, stuck :: place; knock, wait, enter :: message;
           guest :: role; g :: id; a(role,id) :: agent; paid :: test.
:- variables P :: place.
:- constants at :: inertialFluent(place); out(message,agent), in(message,agent), c(test) :: exogenousAction.
:- initially at=start.
:- macros me -> a(guest,g).
% start -knock-> asked; there wait loops, enter leads inside, and c(paid) to a dead end.
noconcurrency.
always at=start <-> out(knock,me).
always at=asked <-> in(wait,me) ++ in(enter,me) ++ c(paid).
nonexecutable out(wait,me) ++ out(enter,me) ++ in(knock,me) ++ at=stuck.
out(knock,me) causes at=asked.
in(enter,me) causes at=inside.
c(paid) causes at=stuck.
