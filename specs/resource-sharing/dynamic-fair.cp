% The dynamic protocol, in which time does run out and the chair does declare results. Nothing makes
% a subject act.

:- include 'dynamic.cp'; 'meta-fairness.cp'.

:- fairness end_argumentation(PL).
