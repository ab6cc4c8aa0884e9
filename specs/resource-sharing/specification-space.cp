% The specification points, how far apart they are, and what each is worth (sections 5.1, 5.4).

:- include 'levels.cp'.

:- sorts load_level.

:- objects
    sp1, sp2, sp3, sp4, sp5, sp6, sp7, sp8, sp9, sp10, sp11, sp12, sp13, sp14, sp15, sp16, sp17,
    sp18, sp19, sp20, sp21, sp22, sp23, sp24 :: point;
    bc, per_assign, per_mpt :: degree;
    fcfs, rmt, unsanctioned, random, 3, 6, 9, any_type, expressed_type :: dof_value;
    low, high :: load_level.

:- variables Load :: load_level.

:- constants
    load                          :: inertialFluent(load_level);
    rank(dof_value)               :: 0..3;
    utility(load_level,dof_value) :: 0..4;
    set_load(load_level)          :: exogenousAction.

%% The points

caused dof(bc,sp1)=fcfs.                                                    % (12)
caused dof(per_assign,sp1)=9.
caused dof(per_mpt,sp1)=any_type.

caused dof(bc,sp2)=rmt.                                                     % (16)
caused dof(per_assign,sp2)=9.
caused dof(per_mpt,sp2)=expressed_type.

:- macros point_is(#1,#2,#3,#4) -> dof(bc,#1)= #2 & dof(per_assign,#1)= #3 & dof(per_mpt,#1)= #4.

caused point_is(sp3,  random,       3, any_type).
caused point_is(sp4,  fcfs,         3, any_type).
caused point_is(sp5,  fcfs,         3, expressed_type).
caused point_is(sp6,  fcfs,         6, any_type).
caused point_is(sp7,  fcfs,         6, expressed_type).
caused point_is(sp8,  fcfs,         9, expressed_type).
caused point_is(sp9,  rmt,          3, any_type).
caused point_is(sp10, rmt,          3, expressed_type).
caused point_is(sp11, rmt,          6, any_type).
caused point_is(sp12, rmt,          6, expressed_type).
caused point_is(sp13, rmt,          9, any_type).
caused point_is(sp14, unsanctioned, 3, any_type).
caused point_is(sp15, unsanctioned, 3, expressed_type).
caused point_is(sp16, unsanctioned, 6, any_type).
caused point_is(sp17, unsanctioned, 6, expressed_type).
caused point_is(sp18, unsanctioned, 9, any_type).
caused point_is(sp19, unsanctioned, 9, expressed_type).
caused point_is(sp20, random,       3, expressed_type).
caused point_is(sp21, random,       6, any_type).
caused point_is(sp22, random,       6, expressed_type).
caused point_is(sp23, random,       9, any_type).
caused point_is(sp24, random,       9, expressed_type).

% With two levels the only vote is at the top, and has no points. levels.cp has been read already.
:- macros voting_points -> 'voting-points.cp' where protocol_levels>2; voting_points -> 'levels.cp'.
:- include voting_points.

default level_of(SP)=0.

% Giving priority to one type of request makes no sense if the holder may then ask for any type.
caused properties(SP,PL) iff level_of(SP)=PL, -(dof(bc,SP)=rmt & dof(per_mpt,SP)=any_type).

%% Distance: Manhattan, over ranks

caused rank(fcfs)=0 & rank(rmt)=1 & rank(unsanctioned)=2 & rank(random)=3.
caused rank(3)=0 & rank(6)=1 & rank(9)=2.
caused rank(any_type)=0 & rank(expressed_type)=1.
caused rank(simple)=0 & rank(two_thirds)=1 & rank(three_quarters)=2.

:- macros apart(#1) -> abs(rank(dof(#1,SP)) - rank(dof(#1,SP1))).

caused distance(SP,SP1,0) = 2*apart(bc) + apart(per_assign) + apart(per_mpt)
    if level_of(SP)=0, level_of(SP1)=0.
caused distance(SP,SP1,PL) = apart(majority) if level_of(SP)=PL, level_of(SP1)=PL where PL>0.

%% Expected utility

:- macros worth(#1,#2,#3) -> utility(low,#1)= #2 & utility(high,#1)= #3.

caused worth(fcfs,4,1) & worth(rmt,3,4) & worth(unsanctioned,3,3) & worth(random,1,2).
caused worth(3,1,2) & worth(6,2,1) & worth(9,2,0).
caused worth(any_type,1,0) & worth(expressed_type,0,2).
caused worth(simple,0,0) & worth(two_thirds,0,0) & worth(three_quarters,0,0).

caused eu(SP,0) = utility(Load,dof(bc,SP)) + utility(Load,dof(per_assign,SP))
                + utility(Load,dof(per_mpt,SP))
    if level_of(SP)=0, load=Load.
caused eu(SP,PL) = 7 - rank(dof(majority,SP)) if level_of(SP)=PL where PL>0.

set_load(Load) causes load=Load.
