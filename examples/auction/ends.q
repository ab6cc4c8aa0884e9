% Fails of auction.cp alone, and holds once patience.cp is added.

:- property label :: auction_ends;
   ctl :: AF(-open).
