" Vim syntax file for the action language C+, as cplusc reads it. Of two matches at one place, the
" later wins.
if exists("b:current_syntax")
  finish
endif

syntax case match
syntax match cplusOperator "->>\|<->\|->\|++\|&&\=\|::\|>>\|\.\.\|\\=\|/\\\|\\/\|[-+*/=<>|@]"
syntax match cplusVariable "\<[A-Z_]\w*\>"
syntax match cplusNumber "\<\d\+\>"
syntax match cplusPlaceholder "#\d\+"
syntax match cplusLaw "\<\%(caused\|constraint\|always\|default\|exogenous\|inertial\|nonexecutable\|rigid\|never\|impossible\|possibly\|noconcurrency\|strong_noconcurrency\)\>"
syntax match cplusConnective "\<\%(causes\|may\s\+cause\|if\|iff\|after\|unless\|where\|increments\|decrements\|by\|except\|of\|then\|not\|mod\|rem\)\>"
syntax keyword cplusKind simpleFluent inertialFluent additiveFluent sdFluent action exogenousAction
syntax keyword cplusKind attribute abAction additiveAction boolean
syntax keyword cplusValue true false none infinity
syntax match cplusFunction "\<\%(count\|sum\)\ze\s*\["
syntax match cplusFunction "\<\%(abs\|min\|max\|gcd\|minutes\|hours\|days\|acts\|[AE][XFGU]\|[XFGURWYOHS]\)\ze("
syntax match cplusFunction "\<compliant\>"
syntax match cplusClause "\<\%(label\|maxstep\|expect\|from\|assuming\|find\|by\|invariant\|ctl\|ltl\|after\|always\|eventually\|never\|within\|every\|context\|expected\|broken_by\|on_violation\|on_broken\|period\|repeats\|fires\|while\|for\|act\|power\|permission\|obligation\|time\|time_format\|separator\|columns\)\ze\s*::"
syntax match cplusDirective ":-\s*\%(sorts\|open\|objects\|variables\|constants\|macros\|include\|initially\|fairness\|query\|property\|monitor\|show\|hide\|allow\|maxAdditive\|maxstep\|log\|timer\|norm\)\>"
syntax region cplusQuoted start=+'+ skip=+''\|\\.+ end=+'\|$+
syntax region cplusQuoted start=+"+ end=+"\|$+
syntax match cplusComment "%.*" contains=@Spell
syntax region cplusComment start="/\*" end="\*/" contains=@Spell
syntax sync minlines=200

highlight default link cplusOperator Operator
highlight default link cplusVariable Identifier
highlight default link cplusNumber Number
highlight default link cplusPlaceholder Special
highlight default link cplusLaw Statement
highlight default link cplusConnective Keyword
highlight default link cplusKind Type
highlight default link cplusValue Constant
highlight default link cplusFunction Function
highlight default link cplusClause Label
highlight default link cplusDirective PreProc
highlight default link cplusQuoted String
highlight default link cplusComment Comment

let b:current_syntax = "cplus"
