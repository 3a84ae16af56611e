//! Functions of particular stages: vertex, fragment, geometry, mesh and ray tracing.

macro_rules! stage {
    ([$next:ident $($later:ident)*] $($entries:tt)*) => { $next! { [$($later)*] $($entries)*
        Ftransform "ftransform" { "vec4()" if FIXED_FUNCTION; }

        DFdx "dFdx", DFdy "dFdy", Fwidth "fwidth" [DERIVATIVE] { "T(T)" for NARROW_FLOATS if DERIVATIVES; }
        DFdxFine "dFdxFine", DFdyFine "dFdyFine", FwidthFine "fwidthFine", DFdxCoarse "dFdxCoarse",
        DFdyCoarse "dFdyCoarse", FwidthCoarse "fwidthCoarse" [DERIVATIVE] {
            "T(T)" for NARROW_FLOATS if DERIVATIVE_CONTROL;
        }
        InterpolateAtCentroid "interpolateAtCentroid" [DERIVATIVE] => FIRST {
            "T(place T)" for NARROW_FLOATS if INTERPOLATION;
        }
        InterpolateAtSample "interpolateAtSample" [DERIVATIVE] => FIRST {
            "T(place T, int)" for NARROW_FLOATS if INTERPOLATION;
        }
        InterpolateAtOffset "interpolateAtOffset" [DERIVATIVE] => FIRST {
            "T(place T, S2)" for NARROW_FLOATS if INTERPOLATION;
        }
        InterpolateAtVertexAMD "interpolateAtVertexAMD" => FIRST {
            "T(place T, const uint)" for NARROW_FLOATS, "int uint" if EXPLICIT_VERTEX;
        }
        HelperInvocationEXT "helperInvocationEXT" [READS_MEMORY, WRITES_MEMORY, CONVERGENT] { "bool()" if DEMOTE; }

        EmitVertex "EmitVertex", EndPrimitive "EndPrimitive" [READS_MEMORY, WRITES_MEMORY, SYNCHRONIZES] {
            "void()" if GEOMETRY;
        }
        EmitStreamVertex "EmitStreamVertex", EndStreamPrimitive "EndStreamPrimitive"
        [READS_MEMORY, WRITES_MEMORY, SYNCHRONIZES] { "void(const int)" if STREAMS; }

        SetMeshOutputsEXT "SetMeshOutputsEXT" [READS_MEMORY, WRITES_MEMORY, SYNCHRONIZES, CONVERGENT] {
            "void(uint, uint)" if MESH;
        }
        EmitMeshTasksEXT "EmitMeshTasksEXT" [READS_MEMORY, WRITES_MEMORY, SYNCHRONIZES, CONVERGENT] {
            "void(uint, uint, uint)" if MESH;
        }
        WritePackedPrimitiveIndices4x8NV "writePackedPrimitiveIndices4x8NV"
        [READS_MEMORY, WRITES_MEMORY, SYNCHRONIZES] { "void(uint, uint)" if MESH; }

        TraceRayEXT "traceRayEXT", TraceNV "traceNV" [READS_MEMORY, WRITES_MEMORY, SYNCHRONIZES] => HIGH {
            "void(G, uint, uint, uint, uint, uint, vec3, float, vec3, float, const int)"
                for "accelerationStructureEXT accelerationStructureNV" if RAY_TRACING;
        }
        ExecuteCallableEXT "executeCallableEXT", ExecuteCallableNV "executeCallableNV"
        [READS_MEMORY, WRITES_MEMORY, SYNCHRONIZES] => HIGH { "void(uint, const int)" if RAY_TRACING; }
        ReportIntersectionEXT "reportIntersectionEXT", ReportIntersectionNV "reportIntersectionNV"
        [READS_MEMORY, WRITES_MEMORY, SYNCHRONIZES] => HIGH { "bool(float, uint)" if RAY_TRACING; }
        IgnoreIntersectionNV "ignoreIntersectionNV", TerminateRayNV "terminateRayNV"
        [READS_MEMORY, WRITES_MEMORY, SYNCHRONIZES] { "void()" if RAY_TRACING; }

        RayQueryInitializeEXT "rayQueryInitializeEXT" [READS_MEMORY, WRITES_MEMORY] => HIGH {
            "void(inout rayQueryEXT, accelerationStructureEXT, uint, uint, vec3, float, vec3, float)";
        }
        RayQueryProceedEXT "rayQueryProceedEXT" [READS_MEMORY, WRITES_MEMORY] { "bool(inout rayQueryEXT)"; }
        RayQueryTerminateEXT "rayQueryTerminateEXT", RayQueryConfirmIntersectionEXT "rayQueryConfirmIntersectionEXT"
        [READS_MEMORY, WRITES_MEMORY] { "void(inout rayQueryEXT)"; }
        RayQueryGenerateIntersectionEXT "rayQueryGenerateIntersectionEXT" [READS_MEMORY, WRITES_MEMORY] => HIGH {
            "void(inout rayQueryEXT, float)";
        }
        RayQueryGetRayTMinEXT "rayQueryGetRayTMinEXT" [READS_MEMORY] => HIGH { "float(place rayQueryEXT)"; }
        RayQueryGetRayFlagsEXT "rayQueryGetRayFlagsEXT" [READS_MEMORY] => HIGH { "uint(place rayQueryEXT)"; }
        RayQueryGetWorldRayOriginEXT "rayQueryGetWorldRayOriginEXT",
        RayQueryGetWorldRayDirectionEXT "rayQueryGetWorldRayDirectionEXT"
        [READS_MEMORY] => HIGH { "vec3(place rayQueryEXT)"; }
        RayQueryGetIntersectionCandidateAABBOpaqueEXT "rayQueryGetIntersectionCandidateAABBOpaqueEXT"
        [READS_MEMORY] { "bool(place rayQueryEXT)"; }
        RayQueryGetIntersectionTypeEXT "rayQueryGetIntersectionTypeEXT",
        RayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetEXT
            "rayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetEXT"
        [READS_MEMORY] => HIGH { "uint(place rayQueryEXT, const bool)"; }
        RayQueryGetIntersectionTEXT "rayQueryGetIntersectionTEXT"
        [READS_MEMORY] => HIGH { "float(place rayQueryEXT, const bool)"; }
        RayQueryGetIntersectionInstanceCustomIndexEXT "rayQueryGetIntersectionInstanceCustomIndexEXT",
        RayQueryGetIntersectionInstanceIdEXT "rayQueryGetIntersectionInstanceIdEXT",
        RayQueryGetIntersectionGeometryIndexEXT "rayQueryGetIntersectionGeometryIndexEXT",
        RayQueryGetIntersectionPrimitiveIndexEXT "rayQueryGetIntersectionPrimitiveIndexEXT"
        [READS_MEMORY] => HIGH { "int(place rayQueryEXT, const bool)"; }
        RayQueryGetIntersectionBarycentricsEXT "rayQueryGetIntersectionBarycentricsEXT"
        [READS_MEMORY] => HIGH { "vec2(place rayQueryEXT, const bool)"; }
        RayQueryGetIntersectionFrontFaceEXT "rayQueryGetIntersectionFrontFaceEXT"
        [READS_MEMORY] { "bool(place rayQueryEXT, const bool)"; }
        RayQueryGetIntersectionObjectRayOriginEXT "rayQueryGetIntersectionObjectRayOriginEXT",
        RayQueryGetIntersectionObjectRayDirectionEXT "rayQueryGetIntersectionObjectRayDirectionEXT"
        [READS_MEMORY] => HIGH { "vec3(place rayQueryEXT, const bool)"; }
        RayQueryGetIntersectionObjectToWorldEXT "rayQueryGetIntersectionObjectToWorldEXT",
        RayQueryGetIntersectionWorldToObjectEXT "rayQueryGetIntersectionWorldToObjectEXT"
        [READS_MEMORY] => HIGH { "mat4x3(place rayQueryEXT, const bool)"; }
    } };
}
