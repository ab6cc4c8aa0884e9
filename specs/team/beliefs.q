% Properties of beliefs.cp, with or without fairness.

%% The paper's rules, as printed. Each holds at every moment, which is G.

% i drops a belief only when nobody can help, as with -D car_rental=false. Otherwise that premise
% is always true, and it is kept for the sake of the printed form.
:- allow vacuous-part :: here.

:- macros expects(#1,#2) -> believes(#1,will_be_done(#2)).

:- property label :: rule_5_6;
   ltl :: G(expects(i,T) & -capable(T) ->> ask(T)).

:- property label :: rule_5_7;
   ltl :: G(expects(H,T) & expects(i,T) & -capable(T) ->> add(H)).

:- property label :: rule_5_8;
   ltl :: G(added(H) & expects(H,T) ->> capable(T)).

%% What follows from them

% A helper joins only by answering for a task before the team could do it.
:- property label :: only_the_first_to_answer_are_added;
   ltl :: G(add(H) ->> [\/T | Y(answer(H,T) & -capable(T))]).

:- property label :: answers_were_asked_for;
   ltl :: G(expects(H,T) ->> O(ask(T))).

%% The team's beliefs

:- property label :: contributions_are_real;
   invariant :: believes(H,contributes(Ag,T)) ->> able(Ag,T) & (Ag=i ++ [\/H1 | H1=Ag & added(H1)]).

:- property label :: news_is_true;
   invariant :: believes(H,is_done(T)) ->> done(T).

:- property label :: members_share_a_belief_in_one_step;
   ltl :: G(added(H) & believes(i,Shared) ->> X(believes(H,Shared))).
