% Holds of emergent-fair.cp and fixed-fair.cp. It fails of emergent.cp and fixed.cp, where agents
% may dawdle, and with -D car_rental=false, where no helper is capable.

:- property label :: goal_is_certain;
   ctl :: AF(holiday_booked).
