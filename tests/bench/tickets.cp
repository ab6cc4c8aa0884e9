% Closing a ticket resets its fluents, so a run keeps only those that are open.
:- sorts ticket; user.
:- open ticket; user.
:- variables T :: ticket; U :: user.

:- constants
    asker(ticket)    :: inertialFluent(user+none);
    answered(ticket) :: inertialFluent;
    raise(ticket,user), answer(ticket,user), close(ticket) :: exogenousAction.

:- initially asker(T)=none, -answered(T).

raise(T,U) causes asker(T)=U.
answer(T,U) causes answered(T).
close(T) causes asker(T)=none & -answered(T).

:- monitor label :: not_own;  never :: answer(T,U) & asker(T)=U.
:- monitor label :: in_time;  after :: raise(T,_);  eventually :: answer(T,_);  within :: 0..200.

:- log time :: time;  columns :: Ticket=ticket, Step=step, Who=user;
   raise(Ticket,Who)  where Step=raise;
   answer(Ticket,Who) where Step=answer;
   close(Ticket)      where Step=close.
