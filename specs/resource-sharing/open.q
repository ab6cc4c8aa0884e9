% Properties of the open protocol, for the chair, the server and the stand-ins for subjects.

% It has all those of the dynamic protocol.
:- include 'dynamic.q'.

%% Membership

:- property label :: only_members_take_part;
   invariant :: holder(S) ++ waiting(S) ++ proposer(PL)=S ++ voted(S,L)\=none ->> member(S).

:- property label :: officials_are_not_members;
   invariant :: -member(c) & -member(server).

:- property label :: only_a_held_floor_is_overdue;
   invariant :: overdue ->> [\/S | holder(S)].

:- property label :: leaving_keeps_a_sanction;
   0: sanctioned(S) & leave(S);  then 1: sanctioned(S).

:- property label :: member_can_always_leave;
   ctl :: AG(diam(leave(S), -member(S))).

%% The queue

% The parts are proved together, as each step that keeps one of them relies on the others.
:- macros queued(#1,#2) -> (behind(#1,#2)\=none);
   lanes_are_sound -> [/\S /\S1 /\Lane |
         (queued(S,fcfs) <-> waiting(S))
       & (queued(S,rmt) <-> waiting(S) & requested(S)=appB)
       & (queued(S,unsanctioned) ->> waiting(S))
       & (first(Lane)=S ->> queued(S,Lane))
       & (behind(S,Lane)=S1 ->> queued(S1,Lane) & first(Lane)\=S1 & behind(S1,Lane)\=S)
       & (queued(S,Lane) & behind(S,Lane)=behind(S1,Lane) ->> S=S1)
       & (queued(S,Lane) ->> first(Lane)\=end_of_lane & (first(Lane)=S ++ [\/Ag | behind(Ag,Lane)=S]))].

:- property label :: lanes_are_lists_of_those_who_wait;
   invariant :: lanes_are_sound.

:- property label :: there_is_a_best_candidate;
   0: lanes_are_sound & waiting(S) & in_force(bc)\=random;
   then 0: best_candidate\=none.

:- property label :: first_come_is_first_served;
   0: lanes_are_sound & in_force(bc)=fcfs & best_candidate=S & request_floor(S1,C,M);
   then 1: best_candidate=S.
