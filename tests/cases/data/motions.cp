% For timers.test and event-rules.test. Each case adds its own timers and monitors.
:- sorts motion; phase.
:- objects m1, m2 :: motion;  null, proposed, voting :: phase.
:- variables M :: motion;  N :: 0..9.
:- constants
    status(motion)   :: inertialFluent(phase);
    patience(motion) :: inertialFluent(0..9);
    lit              :: inertialFluent;
    propose(motion), second(motion), lapse(motion), nudge(motion), fine(motion),
    allow(motion,0..9), dim, light :: exogenousAction.
:- initially status(M)=null, patience(M)=3, lit.

propose(M) causes status(M)=proposed.
second(M) causes status(M)=voting.
lapse(M) causes status(M)=null.
allow(M,N) causes patience(M)=N.
dim causes -lit.
light causes lit.
