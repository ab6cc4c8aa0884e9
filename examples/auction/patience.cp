% The auctioneer does not wait for ever.

:- fairness hammer.
