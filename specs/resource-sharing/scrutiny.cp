% The rest of section 5.4: the desired point, the permission to second and the obligation to object.
% The paper gives no laws for these.

:- include 'transition-protocol.cp'; 'criteria.cp'.

:- constants
    desired(point,changeable_level),
    sound(changeable_level),                        % the motion meets the criteria
    perSecond(agent,point,changeable_level),
    oblObject(agent,point,changeable_level) :: sdFluent.

%% The desired point: one with the greatest expected utility. Several may share that.

caused desired(SP,PL) iff properties(SP,PL), [/\SP1 | properties(SP1,PL) ->> eu(SP1,PL) =< eu(SP,PL)].

%% Seconding and objecting

% A motion is judged in each state, so a new load or threshold can change the judgement.
caused sound(PL) iff motion(PL)=NSP, actual_sp(PL)=ASP, meets_criteria(ASP,NSP,PL).

caused perSecond(Ag,NSP,PL) iff powSecond(Ag,NSP,PL), sound(PL).

% An unsound motion that has a second is about to be enacted. One objection releases everybody.
caused oblObject(Ag,NSP,PL) iff
    powObject(Ag,NSP,PL), proposer(PL)\=Ag,
    protocol(PL+1)=pending, seconded(PL), -objected(PL), -sound(PL).

second(Ag,NSP,PL) causes sanctioned(Ag) if role_of(Ag,0)=subject, -perSecond(Ag,NSP,PL).
timeout(PL) causes sanctioned(Ag) if oblObject(Ag,NSP,PL).

:- norm act :: second(Ag,NSP,PL);  by :: Ag;  permission :: perSecond(Ag,NSP,PL).
:- norm act :: object(Ag,NSP,PL);  by :: Ag;  obligation :: oblObject(Ag,NSP,PL).

:- allow unused :: here.    % `desired` is there for the agents, and binds nobody
