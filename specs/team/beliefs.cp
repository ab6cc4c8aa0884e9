% The emergent team with its beliefs. As in Concurrent MetateM, the agents act at the same time, and
% a rule fires in the very step in which its premises hold. What a helper says may take any time.

:- include 'holiday.cp'.

:- sorts belief >> shared_belief.

:- objects
    will_be_done(task)         :: belief;           % the paper's "eventually done"
    achievable, unachievable,                       % the status of the goal
    contributes(agent,task),
    is_done(task)              :: shared_belief.

:- variables B :: belief;  Shared :: shared_belief.

:- constants
    believes(agent,belief),
    added(helper),
    asked(task),
    declined(helper,task),
    done(task)                 :: inertialFluent;
    takes_on(agent,task),
    capable(task),                                  % the paper's capable(i,T): i or its team is
    holiday_booked             :: sdFluent;

    ask(task),                                      % the paper's capable?(T)
    add(helper),
    brief                      :: action;
    answer(helper,task), decline(helper,task),
    perform(agent,task)        :: exogenousAction.

:- initially
    believes(i,will_be_done(T)), -believes(H,B), -believes(i,is_done(T)), -believes(i,unachievable),
    -added(H), -asked(T), -declined(H,T), -done(T).

:- macros needs_help(#1) -> believes(i,will_be_done(#1)) & -capable(#1).

%% Forming the team

caused ask(T) iff needs_help(T).                                                        % (5.6)
ask(T) causes asked(T).

% A helper answers by broadcasting its belief. One that cannot help says so.
nonexecutable answer(H,T) if -asked(T) ++ -able(H,T) ++ believes(H,will_be_done(T)).
answer(H,T) causes believes(H,will_be_done(T)).

nonexecutable decline(H,T) if -asked(T) ++ able(H,T) ++ declined(H,T).
decline(H,T) causes declined(H,T).

caused add(H) iff believes(H,will_be_done(T)), needs_help(T).                           % (5.7)
add(H) causes added(H).

caused takes_on(H,T) iff added(H), believes(H,will_be_done(T)).
caused takes_on(i,T) iff able(i,T).
caused capable(T) iff takes_on(Ag,T).                                                   % (5.8)

%% Doing the work, which includes telling i so

nonexecutable perform(Ag,T) if -takes_on(Ag,T) ++ done(T).
perform(Ag,T) causes done(T) & believes(i,is_done(T)).

caused holiday_booked iff [/\T | done(T)].

%% What i believes, and passes on to its team

caused believes(i,contributes(Ag,T)) if takes_on(Ag,T).
caused believes(i,achievable) if [/\T | capable(T)].
caused believes(i,unachievable) & -believes(i,will_be_done(T)) if -capable(T), [/\H | declined(H,T)].

:- initially
    believes(i,contributes(Ag,T)) <-> takes_on(Ag,T),
    believes(i,achievable) <-> [/\T | capable(T)].

caused brief iff added(H), believes(i,Shared), -believes(H,Shared).
brief causes believes(H,Shared) if added(H), believes(i,Shared).

%% Duties

:- norm act :: ask(T);  by :: i;  obligation :: needs_help(T).
:- norm act :: add(H);  by :: i;  obligation :: believes(H,will_be_done(T)) & needs_help(T).
:- norm act :: brief;  by :: i.
:- norm act :: answer(H,T);  by :: H;  obligation :: asked(T) & able(H,T) & -believes(H,will_be_done(T)).
:- norm act :: decline(H,T);  by :: H;  obligation :: asked(T) & -able(H,T) & -declined(H,T).
:- norm act :: perform(Ag,T);  by :: Ag;  obligation :: takes_on(Ag,T) & -done(T).

:- hide takes_on.
