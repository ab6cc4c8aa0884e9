:- query label :: plan; from :: initial; maxstep :: 0..4; expect :: solution; maxstep: turns=2.
:- query maxstep :: 1; 0: busy & take(ann); expect :: no_solution.
:- query label :: forever; maxstep :: 2..infinity; 0: turns=3; maxstep-1: [\/A | user=A] & turns=0.
