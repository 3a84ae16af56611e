use super::*;

const ES_100: &str = "#version 100\nprecision mediump float;";
const ES_300: &str = "#version 300 es\nprecision mediump float;";

/// Each diagnostic on a line: the text at its place, its message, its labels and its notes.
fn report(header: &str, text: &str) -> String {
    let parsed = parse(&format!("{header}{text}"), true);
    let excerpt = |span| {
        let (file, range) = parsed.sources.locate(span).expect("a diagnostic has a place");
        &parsed.sources.files()[file].text[range]
    };
    let line = |diagnostic: &Diagnostic| {
        let first = format!("{:?} at {}: {}", diagnostic.severity, excerpt(diagnostic.span), diagnostic.message);
        let labels = diagnostic.labels.iter().map(|(span, text)| format!("at {}: {text}", excerpt(*span)));
        std::iter::once(first).chain(labels).chain(diagnostic.notes.clone()).collect::<Vec<_>>().join(" | ")
    };
    parsed.diagnostics.iter().map(line).collect::<Vec<_>>().join("\n")
}

#[track_caller]
fn assert_reports(header: &str, cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        let found = report(header, text);
        assert!(found.contains(expected) && found.lines().count() == 1, "{text}\n{found}");
    }
}

#[test]
fn each_fault_is_reported_once() {
    let found = report(ES_300, "void main(){float x=missing*2.;x=missing;int i=true;}");
    assert_eq!(found.lines().count(), 2, "{found}");
}

#[test]
fn names() {
    assert_reports(
        ES_300,
        &[
            ("void main(){float x;int x;}", "at x: `x` is already declared in this scope | at x: first declared here"),
            ("uniform float colour;void main(){float x=color;}", "did you mean `colour`?"),
            (
                "void main(){vec3 x=normalise(vec3(1));}",
                "at normalise: `normalise` is not declared | did you mean `normalize`?",
            ),
            ("void main(){vec4 x=gl_FragCord;}", "did you mean `gl_FragCoord`?"),
            ("struct S{float radius;}s;void main(){s.raduis;}", "did you mean `radius`?"),
            ("void main(){float sin=1.;sin(2.);}", "`sin` is a variable, not a function"),
        ],
    );
}

#[test]
fn functions() {
    assert_reports(
        ES_300,
        &[
            (
                "void f(vec2 a){}void main(){f(1.);}",
                "no overload matches `f(float)` | at f: this candidate takes `(vec2)`",
            ),
            ("void main(){cross(vec2(1),vec2(1));}", "candidate: vec3 cross(vec3, vec3)"),
            ("void f(){}void f(){}void main(){}", "`f` is already defined"),
            ("void f();void main(){f();}", "at f(): `f` is called but never defined"),
            ("void f(){f();}void main(){}", "makes `f` recursive"),
            ("int f(){}void main(){}", "has no `return`"),
            ("void f(out float x){}void main(){f(1.);}", "at 1.: this is a value"),
            ("void f(){}", "has no `main`"),
        ],
    );
}

#[test]
fn statements_and_declarations() {
    assert_reports(
        ES_300,
        &[
            ("void main(){switch(1){case 1:case 2-1:break;}}", "already has this label"),
            ("void main(){switch(1){default:continue;}}", "`continue` must stand in a loop"),
            ("uniform int n;void main(){float a[n];}", "at n: an array's size must be a constant expression"),
            ("uniform float u;void main(){u++;}", "cannot write to `u`, which is a uniform"),
            ("in int i;void main(){}", "must be `flat`"),
            ("void main(){sampler2D s;}", "must be a uniform"),
        ],
    );
}

#[test]
fn what_a_construct_needs() {
    assert_reports(
        ES_100,
        &[
            ("void main(){dFdx(1.);}", "needs GLSL ES 3.00 or GL_OES_standard_derivatives"),
            ("void main(){int i=7%2;}", "needs GLSL ES 3.00"),
            ("void main(){uint i;}", "the type `uint` needs GLSL ES 3.00"),
            ("void main(){gl_Position;}", "`gl_Position` needs the vertex"),
            ("void main(){float x=1;}", "expected `float`, found `int`"),
        ],
    );
}

#[test]
fn what_a_version_removed_or_lacks() {
    assert_reports(
        ES_300,
        &[
            ("varying vec2 v;void main(){}", "GLSL ES 3.00 removed `varying` | write `in`"),
            ("void main(){gl_FragColor=vec4(1);}", "removed `gl_FragColor` | declare an output"),
            ("uniform sampler2D s;void main(){texture2DProj(s,vec3(1));}", "call `textureProj`"),
            ("void main(){precise float x;}", "does not have `precise` | that needs GLSL ES 3.20"),
            ("uniform float a[];void main(){}", "does not have arrays without a size"),
            ("layout(location=0) vec4 v;void main(){}", "only inputs, outputs and uniforms can have a `location`"),
            ("\n#extension fast : require\nvoid main(){}", "no driver has an extension named `fast`"),
            ("void main(){unsigned int u;}", "`unsigned int` is not supported"),
        ],
    );
}

#[test]
fn only_webgl_1_refuses_a_size_after_the_type() {
    let is_accepted = |api| {
        let options = ParseOptions { api: Some(api), closed: true, ..ParseOptions::default() };
        let text = format!("{ES_100}uniform float[2] a;void main(){{}}");
        crate::parse("test.frag", &text, &options, &NoIncludes).module.is_some()
    };
    assert_eq!([Api::WebGl, Api::OpenGl].map(is_accepted), [false, true]);
}

#[test]
fn hints_say_how_to_mend_a_fault() {
    assert_reports(
        ES_300,
        &[
            ("void main(){f();}void f(){}", "at f: it is declared here, after the use | move the function up"),
            ("void main(){x=1.;float x;}", "at x: it is declared here, after the use"),
            ("void main(){for(int i=0;i<2;i++){}i++;}", "at i: this declaration is no longer in scope"),
            ("void main(){lerp(0.,1.,.5);}", "in GLSL, that is `mix`"),
            ("void main(){vec3 c=vec4(1);}", "select components, as in `.xyz`"),
            ("void main(){float x=2;}", "write `2.0`"),
            ("void main(){pow(.5,2);}", "at 2: this is an integer; as a float it is `2.0`"),
            ("void main(){vec2(1)*3;}", "at 3: this is an integer"),
        ],
    );
    let found = report(ES_300, "void f(){x=1.;}void main(){float x;}");
    assert_eq!(found, "Error at x: `x` is not declared");
}

#[test]
fn what_only_some_drivers_take_is_accepted() {
    for text in [
        "#version 450\nuniform texture2D t;uniform sampler s;void main(){texture(sampler2D(t,s),vec2(0));}",
        "#version 430\nvoid main(){float a[];a[4]=1.;int n=a.length();}",
        "#version 310 es\nlayout(binding=0) uniform atomic_uint c[2];uniform int i;void main(){atomicCounter(c[i]);}",
        "#version 450\n#extension GL_EXT_buffer_reference : require\n\
         layout(buffer_reference) buffer R{int i;};uniform U{R r;};void main(){R a[2]=R[2](r,r);}",
    ] {
        assert_eq!(report("", text), "", "{text}");
    }
}

#[test]
fn breaches_of_webgl_1_are_warnings() {
    assert_reports(
        ES_100,
        &[
            ("uniform int n;void main(){for(int i=0;i<n;i++);}", "Warning at i<n: WebGL 1 rejects this loop"),
            (
                "void main(){for(int i=0;i<3;i++)i++;}",
                "Warning at i: WebGL 1 rejects a loop whose body writes its index",
            ),
            ("uniform int n;void main(){vec3 v;v[n];}", "Warning at n: WebGL 1 rejects this index"),
        ],
    );
    assert_eq!(report(ES_100, "void main(){vec3 v;for(int i=0;i<2;i++)v[i+1]=1.;}"), "");
}
