% The bargaining protocol of the paper's section 3, with the deals of its Definitions 1 to 3, which
% its own model leaves out. A deal is a new allocation and a payment; none may be proposed twice.

:- macros most -> 2;    % the largest payment either way
          purse -> 2.   % what each agent starts with

:- sorts agent; resource; allocation; payment; phase.

:- objects
    buyer, seller                         :: agent;
    1..3                                  :: resource;
    split(agent,agent,agent)              :: allocation;   % who has resources 1, 2 and 3
    -most..most                           :: payment;      % from the buyer to the seller
    proposing, answering, agreed, dropped :: phase.

:- variables Ag, First, Second, Third :: agent;  R :: resource;  A :: allocation;  P :: payment.

:- constants
    gives(allocation,resource)   :: agent;
    owner(resource)              :: inertialFluent(agent);
    money(agent)                 :: additiveFluent(0..2*purse);
    stage                        :: inertialFluent(phase);
    suggested                    :: inertialFluent(allocation+none);    % the deal on the table
    price                        :: inertialFluent(payment+none);
    proposed(allocation,payment) :: inertialFluent;
    ended                        :: sdFluent;

    propose(allocation,payment), withdraw,      % the buyer's moves
    accept, reject, challenge :: exogenousAction.

:- initially owner(R)=seller, money(Ag)=purse, stage=proposing, -proposed(A,P).

caused gives(split(First,Second,Third),1)=First.
caused gives(split(First,Second,Third),2)=Second.
caused gives(split(First,Second,Third),3)=Third.

caused ended iff stage=agreed ++ stage=dropped.
caused suggested=none & price=none if stage\=answering.

% Until the end, each step is one move. The buyer can withdraw, and must when it runs out of deals.
noconcurrency.
always ended ++ withdraw ++ accept ++ reject ++ challenge ++ [\/A \/P | propose(A,P)].

%% Step 1: a proposal

:- macros
    changes_nothing -> [/\R | gives(A,R)=owner(R)];
    is_too_dear     -> money(buyer) < P ++ money(seller) < -P.

nonexecutable propose(A,P) ++ withdraw if stage\=proposing.
nonexecutable propose(A,P) if proposed(A,P).
nonexecutable propose(A,P) if changes_nothing.
nonexecutable propose(A,P) if is_too_dear.

propose(A,P) causes stage=answering & suggested=A & price=P & proposed(A,P).
withdraw causes stage=dropped.

%% Step 2: the answer

nonexecutable accept ++ reject ++ challenge if stage\=answering.

accept causes stage=agreed.
accept causes owner(R)=Ag if suggested=A, gives(A,R)=Ag.
accept decrements money(buyer) by P if price=P.
accept increments money(seller) by P if price=P.

reject causes stage=dropped.
challenge causes stage=proposing.

% A move out of turn is impossible, so there are no powers or permissions.
:- norm act :: propose(A,P);  by :: buyer.
:- norm act :: withdraw;  by :: buyer;
   obligation :: stage=proposing & [/\A /\P | proposed(A,P) ++ changes_nothing ++ is_too_dear].
:- norm act :: accept;  by :: seller.
:- norm act :: reject;  by :: seller.
:- norm act :: challenge;  by :: seller.

:- hide gives; ended.
