% More goals for examples/blocks. Solving times vary so much that one goal says little.
:- macros start -> (B =< 3 ->> on(B)=table) & (B > 3 ->> on(B)=B-3).

:- query label :: rotate;  maxstep :: 0..30;  expect :: solution;
   0: start;  maxstep: B =< 3 & B+4 =< blocks ->> above(B,B+4).
:- query label :: bury;  maxstep :: 0..30;  expect :: solution;
   0: start;  maxstep: above(1,blocks) & above(2,1).
:- query label :: one_tower_by_on;  maxstep :: 0..30;  expect :: solution;
   0: start;  maxstep: B < blocks ->> on(B)=B+1.
:- query label :: one_tower_by_above;  maxstep :: 0..30;  expect :: solution;
   0: start;  maxstep: B < blocks ->> above(B,B+1).
