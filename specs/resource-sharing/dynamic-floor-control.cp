% Level 0 of the dynamic protocol: floor control, with the rules that each value of its three
% degrees of freedom stands for (section 5.1).

:- macros
    role_of(#1)      -> role_of(#1,0);
    in_force(#1)     -> dof(#1,actual_sp(0));
    allocation_limit -> in_force(per_assign).

:- include 'levels.cp'; 'floor-control.cp'; 'assignment.cp'.

%% The best candidate

:- macros candidate_laws -> 'best-candidate.cp'.    % unless the including file has named another
:- include candidate_laws.

%% The permission to request a manipulation

caused perRequestMpt(S,FCS,M) if                                            % (22)
    actual_sp(0)=ASP,
    dof(per_mpt,ASP)=any_type,
    role_of(FCS,0)=fcs,
    holder(S).

caused perRequestMpt(S,FCS,M) if                                            % (29)
    actual_sp(0)=ASP,
    dof(per_mpt,ASP)=expressed_type,
    role_of(FCS,0)=fcs,
    holder(S),
    requested(S)=M.

default -perRequestMpt(S,FCS,M).
