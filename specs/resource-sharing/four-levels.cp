% The dynamic protocol with a level more than the paper has. Level 3 votes on the majority of level 2.

:- macros protocol_levels -> 4.

:- include 'dynamic.cp'.
