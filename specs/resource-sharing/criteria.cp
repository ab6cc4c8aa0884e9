% The test that (47) and (53) make of a move from point #1 to point #2 at level #3, for the files
% that need it of a move that nobody is proposing.

:- macros meets_criteria(#1,#2,#3) ->
    distance(#2,#1,#3) =< threshold_d(#3) & (eu(#2,#3) >= threshold_eu(#3) ++ eu(#2,#3) > eu(#1,#3)).
