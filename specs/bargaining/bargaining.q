% Properties of bargaining.cp. The first two fail because challenges can go on for ever.

% Specification 1 of the paper's Table 1.
:- property label :: paper1;  expect :: fails;
   ctl :: AG(oagent=offer ->> AF(-responded)).

:- property label :: must_finish;  expect :: fails;
   ctl :: AG(oagent=offer ->> AF(complete)).

:- include 'either-way.q'.
