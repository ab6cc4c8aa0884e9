% Properties of emergent.cp and emergent-fair.cp.

:- include 'teamwork.q'.

:- property label :: first_to_answer_is_added;
   invariant :: committed(H,T) ->> first(T)=H.

:- property label :: asks_only_for_what_it_cannot_do;
   invariant :: asked(T) ->> -able(i,T).

:- property label :: any_helper_can_join;
   ctl :: EF(member(H)).

:- property label :: one_helper_can_be_enough;
   ctl :: EF(holiday_booked & count[H | member(H)] = 1).
