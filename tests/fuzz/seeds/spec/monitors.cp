:- sorts agent; message; side.
:- objects ann, bob :: agent; hello, offer(agent) :: message; heads, tails :: side.
:- variables A, B :: agent; M :: message; N :: 0..3; S :: side.
:- constants
    user :: inertialFluent(agent+none);
    turns :: inertialFluent(0..3);
    coin :: inertialFluent(side);
    busy :: sdFluent;
    take(agent), leave, toss, in(message,agent), out(message,agent) :: exogenousAction;
    pages :: attribute(1..2) of leave.
:- initially user=none, turns=0.
noconcurrency.
caused busy iff user\=none.
take(A) causes user=A.
take(A) causes turns=N+1 if turns=N, N<3.
nonexecutable take(A) if busy.
leave causes user=none.
toss may cause coin=S.
:- monitor label :: leaves; after :: take(A); eventually :: user\=A; within :: 0..10;
   on_violation :: leave.
:- monitor label :: calm; after :: (toss, out(M,A)); never :: coin=heads; within :: 2..50;
   every :: 5; expected :: (take(_) ++ toss)*; broken_by :: leave.
