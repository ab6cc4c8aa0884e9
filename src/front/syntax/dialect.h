// The kinds of input file. They share one grammar, and differ in a few tokens.
#ifndef CPLUSC_FRONT_SYNTAX_DIALECT_H
#define CPLUSC_FRONT_SYNTAX_DIALECT_H

typedef enum {
    DIALECT_SPEC,
    DIALECT_KNOWLEDGE, // .kb: `:-` joins a head to its body
    DIALECT_DEONTIC,   // .dr: `<-` introduces a condition
    DIALECT_MU,        // .mu: `+=`, `-=`, `and`, `or`
} Dialect;

// The words that may follow `:-`, up to a NULL.
extern const char *const directive_words[];

#endif
