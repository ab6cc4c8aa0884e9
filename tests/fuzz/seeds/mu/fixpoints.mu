free += diam([leave], tt) ++ diam(-[toss], free).
safe -= turns < 3 & box([take(_), out(offer(X), ann)], safe) & free.
dead += ff.
verify([free, safe]).
