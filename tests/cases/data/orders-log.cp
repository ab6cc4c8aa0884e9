:- include 'orders.cp'.
:- log time :: when;
   columns :: Case='case:id', Step=step, Who=who, Cents=amount*100;
   approve(Case,Who) where Step='Approve order';
   pay(Case,Cents)   where Step=pay;
   skip              where Step=note.
