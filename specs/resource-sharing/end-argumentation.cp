% Argumentation as the paper's Table 4 has it: one event, which opens the vote. argumentation.cp
% can take this file's place.

:- include 'transition-protocol.cp'.

:- constants end_argumentation(changeable_level) :: exogenousAction.

end_argumentation(PL) causes protocol(PL+1)=executing
    if protocol(PL+1)=pending, seconded(PL), objected(PL).
