% The points of the levels between 1 and the top, when there are more levels than the paper's three.
% Each is named after its majority and its level, as in simple(2).

:- include 'voting-points.cp'.

:- macros upper_levels -> 2..protocol_levels-2.

:- objects simple(upper_levels), two_thirds(upper_levels), three_quarters(upper_levels) :: point.
:- variables Upper :: upper_levels.

caused level_of(simple(Upper))=Upper & dof(majority,simple(Upper))=simple.
caused level_of(two_thirds(Upper))=Upper & dof(majority,two_thirds(Upper))=two_thirds.
caused level_of(three_quarters(Upper))=Upper & dof(majority,three_quarters(Upper))=three_quarters.
