:- property label :: takes; by :: A; 0: take(A); then 1: user=A.
:- property label :: few; invariant :: turns + count[A | user=A] < 3; expect :: fails.
:- property label :: free; ctl :: AG(EF(-busy)) & EU(true, diam(take(A), AF(box(leave, busy)))).
:- fairness leave.
