% A team that forms as it is needed. Nothing here makes anybody act: emergent-fair.cp does that.

:- include 'teamwork.cp'.

:- constants
    asked(task)          :: inertialFluent;
    answered(helper,task):: inertialFluent;
    first(task)          :: inertialFluent(helper+none);    % who answered first

    broadcast(task),                                        % "who is capable of this?"
    answer(helper,task),                                    % "I believe that it will be done"
    add(helper,task)     :: exogenousAction.

:- initially -member(H), -committed(H,T), -asked(T), -answered(H,T), first(T)=none.

% (5.6) i asks for help with what its team cannot do.
nonexecutable broadcast(T) if capable(T) ++ asked(T).
broadcast(T) causes asked(T).

nonexecutable answer(H,T) if -asked(T) ++ -able(H,T) ++ answered(H,T).
answer(H,T) causes answered(H,T).
answer(H,T) causes first(T)=H if first(T)=none.

% (5.7) It adds the first to answer, (5.8) whose commitment makes the team capable.
nonexecutable add(H,T) if first(T)\=H ++ capable(T).
add(H,T) causes member(H) & committed(H,T).

% What an agent may not do it cannot do, so these norms have no powers or permissions.
:- norm act :: broadcast(T);  by :: i;  obligation :: -capable(T) & -asked(T).
:- norm act :: answer(H,T);  by :: H;  obligation :: asked(T) & able(H,T) & -answered(H,T).
:- norm act :: add(H,T);  by :: i;  obligation :: first(T)=H & -capable(T).
