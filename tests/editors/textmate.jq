# Prints the scope of each token of a line, by the TextMate grammar in $grammar. jq has the regular
# expressions that TextMate has: Oniguruma's.
def tokens:
    . as $text
    | [$grammar[0].patterns[] as $rule
       | $text | match($rule.match // "\($rule.begin).*?\($rule.end)") | {offset, length, string, name: $rule.name}]
    | min_by(.offset) // empty
    | "\(.string) \(.name)", ($text[.offset + .length:] | tokens);
tokens
