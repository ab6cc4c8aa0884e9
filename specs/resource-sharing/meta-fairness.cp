% The fairness that a meta procedure needs, whichever argumentation it has.

:- include 'voting.cp'.

:- fairness timeout(PL).

% The chair does not keep the power to declare for ever without using it.
:- fairness [/\Motion /\Outcome /\VC | powDeclare(VC,Motion,Outcome,L) ->> declare(VC,Motion,Outcome,L)].
