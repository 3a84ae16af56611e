//! Compute, geometry and tessellation shaders.

use glsl_opt_ir::Stage;

use crate::support::*;

fn compute(body: &str) -> Case {
    let header = "#version 450
        layout(local_size_x = 8) in; layout(std430) buffer B { uint count; float data[]; }; shared float s[8];
        layout(r32ui) uniform uimage2D image;";
    shader(Stage::Compute, &format!("{header} void main() {{ uint i = gl_LocalInvocationIndex; {body} }}"))
}

#[test]
fn barriers_order_shared_memory() {
    let reversed = "<<s[i] = float(i); barrier(); data[i] = s[7 - i];|barrier(); data[i] = float(7 - i);>>";
    assert_eq!(compute(reversed).is_same().skipped, 0);
    compute("s[i] = float(i); <<barrier(); data[i] = s[7 - i];|float a = s[7 - i]; barrier(); data[i] = a;>>")
        .differs("`B.data[");
    compute("<<memoryBarrierShared();|>> data[i] = 1;").differs("memoryBarrierShared");
}

#[test]
fn buffers_hold_what_was_written() {
    compute("data[i] = 2; data[i + 8] = <<data[i]|2>>;").is_same();
    compute("data[i] <<+=|=>> 2;").differs("`B.data[");
    compute("data[i] = 2; <<count = 9;|>>").differs("`B.count`");
}

#[test]
fn atomics_and_images() {
    compute("if (i == 0) count = 0; barrier(); uint a = atomicAdd(count, 2u); data[i] = <<a|2 * i>>;").is_same();
    compute("<<atomicAdd(count, 1u)|count++>>;").differs("atomicAdd");
    let texel = "imageStore(image, ivec2(i, 0), uvec4(i)); imageAtomicMax(image, ivec2(i, 0), 3u);";
    compute(&format!("{texel} data[i] = <<imageLoad(image, ivec2(i, 0)).x|max(i, 3u)>>;")).is_same();
    compute("imageStore(image, ivec2(i, <<0|1>>), uvec4(77));").differs("the contents of image");
}

#[test]
fn each_emitted_vertex_counts() {
    let geometry = |body: &str| {
        let header = "#version 450\nlayout(lines) in; layout(line_strip, max_vertices = 4) out; out float c;";
        shader(Stage::Geometry, &format!("{header} void main() {{ gl_Position = gl_in[1].gl_Position; {body} }}"))
    };
    geometry("c = 1; EmitVertex(); <<c = 2;|>>").is_same();
    geometry("c = <<1|3>>; EmitVertex(); c = 2; EmitVertex();").differs("`c` at effect 1 (EmitVertex)");
    geometry("c = 1; EmitVertex(); <<c = 1;|>> EmitVertex();").differs("`c` at effect 2");
    geometry("EmitVertex(); <<EndPrimitive();|>>").differs("EndPrimitive");
}

#[test]
fn a_patch_shares_its_outputs() {
    let control = |last: &str| {
        let header = "#version 450\nlayout(vertices = 3) out; in float a[]; out float b[];";
        let body =
            "b[gl_InvocationID] = a[gl_InvocationID]; barrier(); if (gl_InvocationID == 0) gl_TessLevelInner[0] =";
        shader(Stage::TessellationControl, &format!("{header} void main() {{ {body} {last}; }}"))
    };
    assert_eq!(control("<<b[2]|a[2]>>").is_same().skipped, 0);
    control("b[<<2|1>>]").differs("gl_TessLevelInner[0]");
    let evaluation = "#version 450\nlayout(quads) in; void main() { gl_Position = vec4(gl_TessCoord.<<xyz|yxz>>, 1); }";
    shader(Stage::TessellationEvaluation, evaluation).differs("gl_Position");
}

#[test]
fn payloads_are_known_by_their_locations() {
    let miss = |declarations: &str| {
        let text = format!("#version 460\n#extension GL_EXT_ray_tracing : require\n{declarations}");
        shader(Stage::Miss, &text)
    };
    miss("layout(location = 1) rayPayloadInEXT float <<hit|a>>; void main() { <<hit|a>> *= 2; }").is_same();
    miss("layout(location = <<1|2>>) rayPayloadInEXT float a; void main() { a *= 2; }").differs("the interface");
    miss("layout(location = 1) rayPayloadInEXT float a; void main() { a *= <<2|3>>; }").differs("rayPayloadInEXT");
}

#[test]
fn a_function_advances_the_ray_query_of_its_caller() {
    let query = |call: &str| {
        let text = format!(
            "#version 460\n#extension GL_EXT_ray_query : require\nlayout(location = 0) out float o;
            void advance(rayQueryEXT q) {{ rayQueryProceedEXT(q); }}
            void main() {{ rayQueryEXT a, b; {call} o = rayQueryGetIntersectionTEXT(a, true); }}"
        );
        shader(Stage::Fragment, &text)
    };
    query("<<advance(a)|rayQueryProceedEXT(a)>>;").is_same();
    query("advance(<<a|b>>);").differs("differs");
}

#[test]
fn some_reads_are_effects() {
    fragment(DESKTOP, "<<gl_SamplePosition;|>> o = v;").differs("shading by sample");
    let polled = |word| format!("{word} buffer B {{ int done; }}; @ o = vec4(<<done + done|done * 2>>);");
    fragment(DESKTOP, &polled("volatile")).differs("a volatile read");
    fragment(DESKTOP, &polled("")).is_same();
}
