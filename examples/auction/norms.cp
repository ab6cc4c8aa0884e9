% A bid counts only if it beats the price, and the leader may not bid again.
:- norm act :: bid(B,A);  by :: B;  power :: open & A>price;  permission :: leader\=B.

:- property label :: no_raising_oneself;  assuming :: compliant;
   0: leader=B & price=A;  1: leader=B;  then 1: price=A.
