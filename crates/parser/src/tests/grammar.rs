use super::*;

fn in_main(body: &str) -> String {
    format!("#version 450 | int a,b,c,d[2];bool p,q;struct S{{int m;}}; | void main(){{ | {body} | }}")
}

/// Both give one IR. Parentheses and braces around one statement leave no trace in it.
#[track_caller]
fn assert_reads_as(body: &str, explicit: &str) {
    let [found, expected] = [body, explicit].map(|body| glsl_opt_ir::dump(&closed().module(&in_main(body))));
    assert_eq!(found, expected, "{body}");
}

#[test]
fn operators_bind_as_the_specification_lists_them() {
    assert_reads_as("a=a|b^c&a<<b+c*-a;", "a=(a|(b^(c&(a<<(b+(c*(-a)))))));");
    assert_reads_as("a=-a*b+c>>a&b^c|a;", "a=((((((-a)*b)+c)>>a)&b)^c)|a;");
    assert_reads_as("p=p||q^^p&&q==a<b>>c;", "p=(p||(q^^(p&&(q==(a<(b>>c))))));");
    assert_reads_as("a=a*b+c*a-b%c;", "a=((a*b)+(c*a))-(b%c);");
    assert_reads_as("a=-d[0]++;", "a=-((d[0])++);");
}

#[test]
fn only_assignments_and_choices_group_to_the_right() {
    assert_reads_as("a=a-b-c;a=a/b*c;a,b,c;", "a=(a-b)-c;a=(a/b)*c;(a,b),c;");
    assert_reads_as("a+=b-=c;", "a+=(b-=c);");
    assert_reads_as("a=p?a:q?b:c;", "a=p?a:(q?b:c);");
    assert_reads_as("p?a,b:c=1,a;", "(p?(a,b):(c=1)),a;");
}

#[test]
fn an_else_belongs_to_the_nearest_if() {
    assert_reads_as("if(p)if(q)a++;else b++;", "if(p){if(q){a++;}else{b++;}}");
    assert_reads_as(
        "if(p)a++;else if(q)b++;else if(a<b)c++;else a--;",
        "if(p)a++;else{if(q)b++;else{if(a<b)c++;else a--;}}",
    );
    assert_reads_as("if(p)for(;q;)if(q)a++;else b++;else c++;", "if(p){for(;q;){if(q){a++;}else{b++;}}}else{c++;}");
}

#[test]
fn a_type_starts_an_expression_if_arguments_follow_it() {
    assert_reads_as("int(a);int[2](a,b)[0];S[1](S(a));", "(int(a));(int[2](a,b)[0]);(S[1](S(a)));");
    assert_reads_as(
        "int[2] e;S[1] f;for(int(a);bool(a);)e[0]=f[0].m;",
        "int e[2];S f[1];for((int(a));(bool(a));)e[0]=f[0].m;",
    );
}

#[test]
fn optional_pieces_change_nothing() {
    assert_reads_as("int e[2]={a,b,};int,f;;", "int e[2]={a,b};int f;");
    let [bare, spelled] = ["int f(){return 1;}void main(){f();}", ";int f(void){return 1;};void main(void){f(void);};"];
    assert_eq!(glsl_opt_ir::dump(&closed().module(bare)), glsl_opt_ir::dump(&closed().module(spelled)));
}

#[test]
fn an_error_says_what_could_have_stood_there() {
    for (body, expected) in [
        ("a=b c;", "expected `;` or an operator, found `c`"),
        ("a=(b;", "expected `)` or an operator, found `;`"),
        ("a=p?b;", "expected `:` or an operator, found `;`"),
        ("a+b=c;", "expected `;` or an operator, found `=`"),
        ("a=max(,b);", "expected an expression, found `,`"),
        ("int e f;", "expected `;`, `,`, `=` or `(`, found `f`"),
        ("int e[1;", "expected `]` or an operator, found `;`"),
        ("else a++;", "expected a statement, found the keyword `else`"),
        ("do a++;for", "expected `while`, found the keyword `for`"),
        ("precision float;", "expected a precision, found the type `float`"),
        ("struct T{int;};", "expected a name, found `;`"),
        ("void f(){}", "a function cannot be defined inside another"),
    ] {
        let errors = closed().errors(&in_main(body));
        assert_eq!(errors[0].split("; main.glsl").next(), Some(&*format!("main.glsl:4 {expected}")), "{body}");
    }
}
