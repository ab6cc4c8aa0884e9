% One of each verdict, for the cases about formats, jobs and shards.
:- query label :: plan; from :: initial; maxstep: at=attic.
:- query label :: dark; 0: -lit; 0: go(attic).
:- property label :: arrives; 0: go(R); then 1: at=R.
:- property label :: 'stays <here>'; 0: at=hall, go(R); then 1: at=hall.
:- property label :: empty; 0: go(R), -lit; then 1: lit.
