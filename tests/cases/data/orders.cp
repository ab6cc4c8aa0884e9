% For logs.test and audits.test. It has no `:- log`, so that each case can give its own.
:- sorts order; user.
:- objects o1, o2, 'o-3' :: order;  ann, bob, 'Zoë, "Z"', '=1+2', '<b>', 'a\x0Ab', '007', 7 :: user.
:- variables O :: order; U :: user; N :: 0..200.
:- constants
    approver(order) :: inertialFluent(user+none);
    paid(order) :: inertialFluent(0..200);
    approve(order,user), pay(order,0..200) :: exogenousAction.
:- initially approver(O)=none, paid(O)=0.

approve(O,U) causes approver(O)=U.
pay(O,N) causes paid(O)=N.
nonexecutable pay(O,N) if paid(O)>0.
