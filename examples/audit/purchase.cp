% A purchase process. An order may be paid once, after somebody other than its buyer has approved it.
:- sorts order; user.
:- open order; user.
:- variables O :: order; U :: user.

:- constants
    buyer(order), approver(order) :: inertialFluent(user+none);
    paid(order)                   :: inertialFluent;
    payable(order)                :: sdFluent;
    place(order,user), approve(order,user), pay(order) :: exogenousAction.

:- initially buyer(O)=none, approver(O)=none, -paid(O).

% Whoever changes an order places it anew, and it needs a new approval.
place(O,U) causes buyer(O)=U & approver(O)=none.
approve(O,U) causes approver(O)=U if buyer(O)\=none & buyer(O)\=U.
pay(O) causes paid(O).
caused payable(O) iff approver(O)\=none & -paid(O).
noconcurrency.

:- property label :: four_eyes;  invariant :: buyer(O)=U ->> approver(O)\=U.
:- property label :: never_stuck;  ctl :: AG(-paid(O) ->> EF(payable(O))).

:- monitor label :: own_order;   never :: approve(O,U) & buyer(O)=U.
:- monitor label :: unapproved;  never :: pay(O) & -payable(O).
:- monitor label :: paid_late;   after :: approve(O,_);  eventually :: pay(O);  within :: 0..days(30).

:- log time :: 'Date';  columns :: Order='Order', Step='Step', Who='User';
   place(Order,Who)   where Step='Create' ++ Step='Change';
   approve(Order,Who) where Step='Approve';
   pay(Order)         where Step='Pay';
   skip.
