% full.cp, in which time does run out and the chair does declare results.

:- include 'full.cp'; 'meta-fairness.cp'.
