% For open-audits.test. Each case adds its own monitors and timers.
:- sorts case; user.
:- open case; user.
:- variables C :: case;  U :: user;  N :: 0..1000000000.
:- constants
    buyer(case)  :: inertialFluent(user+none);
    amount(case) :: inertialFluent(0..1000000000);
    large(case)  :: sdFluent;
    order(case,user,0..1000000000), close(case), lapse(case), warn(user) :: exogenousAction.
:- initially buyer(C)=none, amount(C)=0.

order(C,U,N) causes buyer(C)=U & amount(C)=N.
close(C) causes buyer(C)=none & amount(C)=0.
lapse(C) causes buyer(C)=none & amount(C)=0.
caused large(C) iff amount(C)>10000.

:- log time :: day;  columns :: Case=id, Step=step, Who=who, Cents=amount*100;
   order(Case,Who,Cents) where Step=order;
   close(Case)           where Step=close.
