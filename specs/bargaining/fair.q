% Properties of fair.cp. The two that fail in bargaining.q only through endless challenges now hold.

:- property label :: paper1;
   ctl :: AG(oagent=offer ->> AF(-responded)).

:- property label :: must_finish;
   ctl :: AG(oagent=offer ->> AF(complete)).

:- include 'either-way.q'.
