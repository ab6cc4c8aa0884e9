% Properties of the static protocol (section 4). Each ranges over all states, as in the paper.

:- include 'floor-control.q'.
