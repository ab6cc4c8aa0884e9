# A log for tickets.cp with `events` rows. Each ticket is new, and a hundred are open at a time.
BEGIN {
    print "time,ticket,step,user"
    for (n = 1; rows < events; n++) {
        print n ",t" n ",raise,u" n % 50
        rows++
        if (n <= 100) continue
        print n ",t" n - 100 ",answer,u" (n + 1) % 50
        print n ",t" n - 100 ",close,"
        rows += 2
    }
}
