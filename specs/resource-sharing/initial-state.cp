% Where the run of section 7 starts. The other files say that nobody has yet asked for, held or
% proposed anything.

:- initially
    actual_sp(0)=sp4, load=low, threshold_d(0)=6, threshold_eu(PL)=5,
    PL>0 ->> dof(majority,actual_sp(PL))=three_quarters & threshold_d(PL)=3.

% The tables that never change, and the helpers of the definitions, are left out of results.
:- hide standing; level_of; rank; utility; dof; properties; distance; place; eligible; earliest;
        preferred; drawn; waiting; motion; proposer; rule; enough_votes.
