% Bargaining with arguments, after "Modeling & Verification of a Multi-Agent Argumentation System
% using NuSMV". A buyer makes an offer for one of a seller's three resources; the seller accepts,
% refuses or challenges; a challenge is met with an argument, which is answered in the same ways.
% The fluents keep the paper's names. The actions have the form that .mu and .dr files expect.

:- sorts
    agent; buyer_role; buyer_id; seller_role; seller_id;
    resource; message >> (move; reply); offerer_state; reactor_state; subject.

:- objects
    buyer :: buyer_role;  b1 :: buyer_id;  seller :: seller_role;  s1 :: seller_id;
    a(buyer_role,buyer_id),
    a(seller_role,seller_id)                :: agent;
    1..3                                    :: resource;
    offer, argue, stopo                     :: move;
    accept, refuse, challenge, stopr        :: reply;
    inito, offer, argue, stopo              :: offerer_state;
    initr, accept, refuse, challenge, stopr :: reactor_state;
    the_offer, an_argument                  :: subject.

:- macros offerer -> a(buyer,b1); reactor -> a(seller,s1).

:- variables
    Ag, Other :: agent;  R :: resource;  M :: message;  Move :: move;  Reply :: reply;
    Subject :: subject.

:- constants
    want             :: resource;                       % what the buyer asks for
    oagent           :: inertialFluent(offerer_state);
    ragent           :: inertialFluent(reactor_state);
    owner(resource)  :: inertialFluent(agent);
    typeChal         :: simpleFluent(subject+none);     % what was challenged in the last step
    typeArg          :: simpleFluent(subject+none);     % what was defended in the last step

    decided, responded, reactors_turn, complete :: sdFluent;

    out(message,agent), in(message,agent) :: action.    % the agent sends, or receives, the message

% The buyer may want any of the three, so there are three initial states, on purpose.
exogenous want.
:- allow open-initial-state.

:- initially oagent=inito, ragent=initr, owner(R)=reactor, typeChal=none, typeArg=none.

caused decided iff ragent=accept ++ ragent=refuse.
caused responded iff decided ++ ragent=challenge.
caused reactors_turn iff oagent=offer & ragent=initr ++ typeArg\=none.
caused complete iff oagent=stopo & ragent=stopr.

% Nothing is sent without a cause, and what one agent sends the other receives at once.
default -out(M,Ag).
caused in(M,Ag) iff out(M,Other) & Other\=Ag.

%% The offering agent: Algorithm 1

exogenous out(offer,offerer) if oagent=inito.
caused out(stopo,offerer) if decided, oagent\=inito, oagent\=stopo.
caused out(argue,offerer) if typeChal\=none, oagent\=inito, -decided.

out(Move,offerer) causes oagent=Move.
out(argue,offerer) causes typeArg=Subject if typeChal=Subject.
default typeArg=none.

%% The reacting agent: Algorithm 2

% In its turn it gives exactly one of three answers.
exogenous out(Reply,reactor) if reactors_turn where Reply\=stopr.
always reactors_turn ->> count[Reply | out(Reply,reactor)] = 1.
caused out(stopr,reactor) if oagent=stopo, ragent\=stopr, -reactors_turn.

out(Reply,reactor) causes ragent=Reply.
out(challenge,reactor) causes typeChal=the_offer if oagent=offer.
out(challenge,reactor) causes typeChal=an_argument if oagent\=offer.
default typeChal=none.

% The resource changes hands one step after the acceptance.
caused owner(R)=offerer after ragent=accept & want=R.

% What an agent may not send it cannot send, so there are no powers or permissions.
:- norm act :: out(M,Ag);  by :: Ag;
   obligation :: M=argue & Ag=offerer & typeChal\=none ++ M=stopo & Ag=offerer & decided & oagent\=stopo.

% `responded`, `complete` and `in` are there for the property files, so no law reads them.
:- allow unused.
:- hide decided; responded; reactors_turn; complete; in.
