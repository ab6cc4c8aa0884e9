% The dynamic protocol, in which time does run out and the chair does declare results. Nothing makes
% a subject act.

:- include 'dynamic.cp'.

:- fairness timeout(PL).
:- fairness end_argumentation(PL).

% The chair does not keep the power to declare for ever without using it.
:- fairness [/\VC /\Motion /\Outcome | powDeclare(VC,Motion,Outcome,L) ->> declare(VC,Motion,Outcome,L)].
