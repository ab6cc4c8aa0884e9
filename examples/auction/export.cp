% How the rows of the auction house's export are read.
:- log time :: 'When';  columns :: What='Action', Who='Bidder', Sum='Amount';
   bid(Who,Sum) where What='Bid';
   hammer       where What='Close'.
