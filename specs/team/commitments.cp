% No agent puts off for ever a task that it is committed to.

:- include 'teamwork.cp'.

:- fairness committed(Ag,T) ->> done(T).
