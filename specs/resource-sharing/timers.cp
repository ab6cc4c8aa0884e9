% When time runs out in open.cp. Change a duration with, for example, -D ballot_time=40.

:- include 'open.cp'.

:- macros
    floor_time -> 30;  duty_time -> 15;  argument_time -> 10;  ballot_time -> 20;  sanction_time -> 60.

% A held floor becomes overdue. A chair that stays obliged to assign or revoke it is sanctioned.
:- timer fires :: floor_timeout;  while :: holder(S) & -overdue;  for :: floor_time.
:- timer fires :: floor_timeout;  while :: oblAssign(C,S) ++ oblRevoke(C,S);  for :: duty_time.

% So are the subjects that stay obliged to propose, by (56).
:- timer fires :: timeout(PL);  for :: duty_time;
   while :: protocol(PL+1)=idle & eu(actual_sp(PL),PL) < threshold_eu(PL).

% A motion lapses or is enacted, unless it is both seconded and objected to. Then a vote opens.
:- timer fires :: timeout(PL);  for :: argument_time;
   while :: protocol(PL+1)=pending & -(seconded(PL) & objected(PL)).
:- timer fires :: end_argumentation(PL);  for :: argument_time;
   while :: protocol(PL+1)=pending & seconded(PL) & objected(PL).

:- timer fires :: timeout(PL);  while :: protocol(PL+1)=executing & -closed(PL+1);  for :: ballot_time.

:- timer fires :: sanction_expires(Ag);  while :: sanctioned(Ag);  for :: sanction_time.
