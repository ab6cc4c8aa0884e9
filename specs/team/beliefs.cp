% The emergent team with its beliefs. As in Concurrent MetateM, the agents act at the same time, and
% a rule fires in the very step in which its premises hold. What a helper says may take any time.

:- include 'holiday.cp'.

:- sorts belief >> shared_belief; ability.

:- objects
    can, cannot                :: ability;
    will_be_done(task)         :: belief;           % the paper's "eventually done"
    achievable, unachievable,                       % the status of the goal
    contributes(agent,task),
    is_done(task)              :: shared_belief.

:- variables B :: belief;  Shared :: shared_belief.

:- constants
    added(helper),
    asked(task),
    done(task),
    briefed(shared_belief)     :: inertialFluent;
    reply(helper,task)         :: inertialFluent(ability+none);

    believes(agent,belief),
    takes_on(agent,task),
    capable(task),                                  % the paper's capable(i,T): i or its team is
    holiday_booked             :: sdFluent;

    ask(task),                                      % the paper's capable?(T)
    add(helper),
    brief                      :: action;
    answer(helper,task), decline(helper,task),
    perform(agent,task)        :: exogenousAction.

:- initially -added(H), -asked(T), -done(T), -briefed(Shared), reply(H,T)=none.

:- macros needs_help(#1) -> believes(i,will_be_done(#1)) & -capable(#1).

%% Forming the team

caused ask(T) iff needs_help(T).                                                        % (5.6)
ask(T) causes asked(T).

% A helper answers by broadcasting its belief. One that cannot help says so.
nonexecutable answer(H,T) if -asked(T) ++ -able(H,T) ++ reply(H,T)\=none.
answer(H,T) causes reply(H,T)=can.

nonexecutable decline(H,T) if -asked(T) ++ able(H,T) ++ reply(H,T)\=none.
decline(H,T) causes reply(H,T)=cannot.

caused add(H) iff believes(H,will_be_done(T)), needs_help(T).                           % (5.7)
add(H) causes added(H).

caused takes_on(H,T) iff added(H), believes(H,will_be_done(T)).
caused takes_on(i,T) iff able(i,T).
caused capable(T) iff takes_on(Ag,T).                                                   % (5.8)

%% Doing the work, which includes telling i so

nonexecutable perform(Ag,T) if -takes_on(Ag,T) ++ done(T).
perform(Ag,T) causes done(T).

caused holiday_booked iff [/\T | done(T)].

%% What each believes

:- macros hopeless(#1) -> -able(i,#1) & [/\H | reply(H,#1)=cannot].

caused believes(i,will_be_done(T)) if -(hopeless(T)).
caused believes(H,will_be_done(T)) if reply(H,T)=can.

caused believes(i,contributes(Ag,T)) if takes_on(Ag,T).
caused believes(i,is_done(T)) if done(T).
caused believes(i,achievable) if [/\T | capable(T)].
caused believes(i,unachievable) if hopeless(T).

% i passes its news on to the team, and a member knows all that the team has been told.
caused brief iff believes(i,Shared), -briefed(Shared), [\/H | added(H)].
brief causes briefed(Shared) if believes(i,Shared).
caused believes(H,Shared) if added(H), briefed(Shared).

default -believes(Ag,B).

%% Duties

:- norm act :: ask(T);  by :: i;  obligation :: needs_help(T).
:- norm act :: add(H);  by :: i;  obligation :: believes(H,will_be_done(T)) & needs_help(T).
:- norm act :: brief;  by :: i.
:- norm act :: answer(H,T);  by :: H;  obligation :: asked(T) & able(H,T) & reply(H,T)=none.
:- norm act :: decline(H,T);  by :: H;  obligation :: asked(T) & -able(H,T) & reply(H,T)=none.
:- norm act :: perform(Ag,T);  by :: Ag;  obligation :: takes_on(Ag,T) & -done(T).

:- hide takes_on; briefed; reply.
