% Properties of fair.cp. The two that fail in bargaining.q only through endless challenges now hold.

% The paper asks this only after an offer. Under fairness it holds without that premise.
:- property label :: paper1;
   ctl :: AG(AF(-responded)).

:- property label :: must_finish;
   ctl :: AG(oagent=offer ->> AF(complete)).

:- include 'either-way.q'.
