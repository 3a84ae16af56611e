//! Trigonometry, exponentials, common functions, geometry, matrices and comparisons.

macro_rules! math {
    ([$next:ident $($later:ident)*] $($entries:tt)*) => { $next! { [$($later)*] $($entries)*
        Radians "radians", Degrees "degrees", Sin "sin", Cos "cos", Tan "tan", Asin "asin", Acos "acos",
        Exp "exp", Log "log", Exp2 "exp2", Log2 "log2" { "T(T)" for NARROW_FLOATS; }
        Atan "atan" { "T(T)" for NARROW_FLOATS; "T(T, T)" for NARROW_FLOATS; }
        Sinh "sinh", Cosh "cosh", Tanh "tanh", Asinh "asinh", Acosh "acosh", Atanh "atanh" {
            "T(T)" for NARROW_FLOATS if V130;
        }
        Pow "pow" { "T(T, T)" for NARROW_FLOATS; }
        Sqrt "sqrt", InverseSqrt "inversesqrt", Floor "floor", Ceil "ceil", Fract "fract", Normalize "normalize" {
            "T(T)" for FLOATS;
        }

        Abs "abs", Sign "sign" { "T(T)" for FLOATS; "T(T)" for SIGNED if SHADER4; }
        Trunc "trunc", RoundEven "roundEven" { "T(T)" for FLOATS if V130; }
        Round "round" { "T(T)" for FLOATS if SHADER4; }
        Mod "mod" { "T(T, T)" for FLOATS; "V(V, S)" for FLOATS; }
        Modf "modf" => FIRST { "T(T, out T)" for FLOATS if V130; }
        Min "min", Max "max" {
            "T(T, T)" for FLOATS;
            "V(V, S)" for FLOATS;
            "T(T, T)" for SIGNED, UNSIGNED if SHADER4;
            "V(V, S)" for SIGNED, UNSIGNED if SHADER4;
        }
        Clamp "clamp" {
            "T(T, T, T)" for FLOATS;
            "V(V, S, S)" for FLOATS;
            "T(T, T, T)" for SIGNED, UNSIGNED if SHADER4;
            "V(V, S, S)" for SIGNED, UNSIGNED if SHADER4;
        }
        Mix "mix" {
            "T(T, T, T)" for FLOATS;
            "V(V, V, S)" for FLOATS;
            "T(T, T, bvecN)" for FLOATS if V130;
            "T(T, T, bvecN)" for "int uint bool" if INTEGER_MIX;
            "T(T, T, bvecN)" for SIZED_INTEGERS;
        }
        Step "step" { "T(T, T)" for FLOATS; "V(S, V)" for FLOATS; }
        Smoothstep "smoothstep" { "T(T, T, T)" for FLOATS; "V(S, S, V)" for FLOATS; }
        Isnan "isnan", Isinf "isinf" { "bvecN(T)" for FLOATS if V130; }
        Fma "fma" { "T(T, T, T)" if SHADER5; "T(T, T, T)" for "double float16_t"; }
        Frexp "frexp" => HIGH { "T(T, out ivecN)" if INTEGER_FUNCTIONS; "T(T, out ivecN)" for "double float16_t"; }
        Ldexp "ldexp" => HIGH { "T(T, ivecN)" if INTEGER_FUNCTIONS; "T(T, ivecN)" for "double float16_t"; }
        Min3 "min3", Max3 "max3", Mid3 "mid3" {
            "T(T, T, T)" for NARROW_FLOATS, "int uint int16_t uint16_t" if TRINARY_MINMAX;
        }

        Length "length" { "S(T)" for FLOATS; }
        Distance "distance", Dot "dot" { "S(T, T)" for FLOATS; }
        Cross "cross" { "S3(S3, S3)" for FLOATS; }
        Faceforward "faceforward" { "T(T, T, T)" for FLOATS; }
        Reflect "reflect" { "T(T, T)" for FLOATS; }
        Refract "refract" { "T(T, T, S)" for FLOATS; }

        MatrixCompMult "matrixCompMult" { "M(M, M)" for FLOATS; }
        OuterProduct "outerProduct" { "M(column, row)" for FLOATS if V120; }
        Transpose "transpose" { "Mt(M)" for FLOATS if V120; }
        Determinant "determinant" { "S(Q)" for FLOATS if V150; }
        Inverse "inverse" { "Q(Q)" for FLOATS if V140; }

        LessThan "lessThan", LessThanEqual "lessThanEqual", GreaterThan "greaterThan",
        GreaterThanEqual "greaterThanEqual" { "bvecN(V, V)" for FLOATS, SIGNED, UNSIGNED; }
        Equal "equal", NotEqual "notEqual" { "bvecN(V, V)" for FLOATS, SIGNED, UNSIGNED, "bool"; }
        Any "any", All "all" { "bool(V)" for "bool"; }
        Not "not" { "V(V)" for "bool"; }

        Noise1 "noise1" { "float(T)" if DESKTOP; }
        Noise2 "noise2" { "vec2(T)" if DESKTOP; }
        Noise3 "noise3" { "vec3(T)" if DESKTOP; }
        Noise4 "noise4" { "vec4(T)" if DESKTOP; }
    } };
}
