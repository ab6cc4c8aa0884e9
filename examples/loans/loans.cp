% A library lends books. A member can borrow one that is in, but may do so only with a clean record.

:- sorts member; book.
:- objects ann, bob :: member; atlas, novel :: book.
:- variables M, M1 :: member; B, B1 :: book.

:- constants
    borrower(book)          :: inertialFluent(member+none);
    recalled(book),
    fined(member)           :: inertialFluent;
    powBorrow(member,book),
    perBorrow(member,book),
    oblReturn(member,book)  :: sdFluent;
    borrow(member,book),
    return(member,book),
    recall(book)            :: exogenousAction.

:- initially borrower(B)=none, -recalled(B), -fined(M).
noconcurrency.

caused powBorrow(M,B) iff borrower(B)=none.
caused perBorrow(M,B) iff powBorrow(M,B), -fined(M), count[B1 | borrower(B1)=M] < 1.
caused oblReturn(M,B) iff borrower(B)=M, recalled(B).

borrow(M,B) causes borrower(B)=M if powBorrow(M,B).
borrow(M,B) causes fined(M) if -perBorrow(M,B).
return(M,B) causes borrower(B)=none & -recalled(B) if borrower(B)=M.
recall(B) causes recalled(B) if borrower(B)\=none.

:- norm act :: borrow(M,B);  by :: M;  power :: powBorrow(M,B);  permission :: perBorrow(M,B).
:- norm act :: return(M,B);  by :: M;  power :: borrower(B)=M;
   obligation :: oblReturn(M,B);  within :: 7.

:- property label :: no_fines;  assuming :: compliant;  invariant :: -fined(M).

:- query label :: bob_alone;  from :: initial;  assuming :: acts(M1) ->> M1=bob;  find :: M, B;
   maxstep: oblReturn(M,B).
