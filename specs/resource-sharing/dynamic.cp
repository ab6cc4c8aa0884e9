% The dynamic resource-sharing protocol: sections 5 to 7 of Artikis's paper on dynamic
% specifications for open multi-agent systems. Level 0 shares a resource; level 1 votes on the
% rules of level 0, and level 2 on those of level 1.
%
% For other agents, write a file like this one with your own in place of population.cp.

:- include 'population.cp';
           'dynamic-floor-control.cp';
           'specification-space.cp';
           'transition-protocol.cp';
           'voting.cp';
           'initial-state.cp'.
