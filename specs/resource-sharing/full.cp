% The dynamic protocol with the parts that the paper describes and gives no laws for. Either can be
% left out: remove the macro, or scrutiny.cp.

:- macros argumentation_laws -> 'argumentation.cp'.

:- include 'dynamic.cp'; 'scrutiny.cp'.
