% The points of level 1, for specification-space.cp: one for each majority.

:- include 'specification-space.cp'.

:- objects sp25, sp26, sp27 :: point.

caused dof(majority,sp25)=three_quarters.
caused dof(majority,sp26)=simple.
caused dof(majority,sp27)=two_thirds.

caused level_of(sp25)=1 & level_of(sp26)=1 & level_of(sp27)=1.

:- macros upper_points -> 'upper-points.cp' where protocol_levels>3; upper_points -> 'levels.cp'.
:- include upper_points.
