% The permission to assign the floor. The macro allocation_limit, which must be defined before this
% file is included, is 3 in the static protocol and a degree of freedom in the dynamic one.

caused perAssign(C,S) iff                                                   % (6)
    role_of(C)=chair,
    [/\S1 | -holder(S1)],
    best_candidate=S,
    c_alloc(S)<allocation_limit.
