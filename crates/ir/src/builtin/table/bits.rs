//! Reinterpreting, packing, and integer functions.

macro_rules! bits {
    ([$next:ident $($later:ident)*] $($entries:tt)*) => { $next! { [$($later)*] $($entries)*
        FloatBitsToInt "floatBitsToInt" => HIGH { "ivecN(vecN)" if BIT_ENCODING; }
        FloatBitsToUint "floatBitsToUint" => HIGH { "uvecN(vecN)" if BIT_ENCODING; }
        IntBitsToFloat "intBitsToFloat" => HIGH { "vecN(ivecN)" if BIT_ENCODING; }
        UintBitsToFloat "uintBitsToFloat" => HIGH { "vecN(uvecN)" if BIT_ENCODING; }
        DoubleBitsToInt64 "doubleBitsToInt64" { "i64vecN(dvecN)"; }
        DoubleBitsToUint64 "doubleBitsToUint64" { "u64vecN(dvecN)"; }
        Int64BitsToDouble "int64BitsToDouble" { "dvecN(i64vecN)"; }
        Uint64BitsToDouble "uint64BitsToDouble" { "dvecN(u64vecN)"; }
        Float16BitsToInt16 "float16BitsToInt16", HalfBitsToInt16 "halfBitsToInt16" { "i16vecN(f16vecN)"; }
        Float16BitsToUint16 "float16BitsToUint16", HalfBitsToUint16 "halfBitsToUint16" { "u16vecN(f16vecN)"; }
        Int16BitsToFloat16 "int16BitsToFloat16", Int16BitsToHalf "int16BitsToHalf" { "f16vecN(i16vecN)"; }
        Uint16BitsToFloat16 "uint16BitsToFloat16", Uint16BitsToHalf "uint16BitsToHalf" { "f16vecN(u16vecN)"; }

        PackUnorm2x16 "packUnorm2x16", PackSnorm2x16 "packSnorm2x16", PackHalf2x16 "packHalf2x16" => HIGH {
            "uint(vec2)" if PACKING_16;
        }
        UnpackUnorm2x16 "unpackUnorm2x16", UnpackSnorm2x16 "unpackSnorm2x16" => HIGH { "vec2(uint)" if PACKING_16; }
        UnpackHalf2x16 "unpackHalf2x16" => MEDIUM { "vec2(uint)" if PACKING_16; }
        PackUnorm4x8 "packUnorm4x8", PackSnorm4x8 "packSnorm4x8" => HIGH { "uint(vec4)" if PACKING_8; }
        UnpackUnorm4x8 "unpackUnorm4x8", UnpackSnorm4x8 "unpackSnorm4x8" => MEDIUM { "vec4(uint)" if PACKING_8; }
        PackDouble2x32 "packDouble2x32" { "double(uvec2)"; }
        UnpackDouble2x32 "unpackDouble2x32" => HIGH { "uvec2(double)"; }
        PackInt2x32 "packInt2x32" { "int64_t(ivec2)"; }
        UnpackInt2x32 "unpackInt2x32" => HIGH { "ivec2(int64_t)"; }
        PackUint2x32 "packUint2x32" { "uint64_t(uvec2)"; }
        UnpackUint2x32 "unpackUint2x32" => HIGH { "uvec2(uint64_t)"; }
        PackFloat2x16 "packFloat2x16" => HIGH { "uint(f16vec2)"; }
        UnpackFloat2x16 "unpackFloat2x16" { "f16vec2(uint)"; }
        PackInt2x16 "packInt2x16" => HIGH { "int(i16vec2)"; }
        UnpackInt2x16 "unpackInt2x16" { "i16vec2(int)"; }
        PackUint2x16 "packUint2x16" => HIGH { "uint(u16vec2)"; }
        UnpackUint2x16 "unpackUint2x16" { "u16vec2(uint)"; }
        PackInt4x16 "packInt4x16" { "int64_t(i16vec4)"; }
        UnpackInt4x16 "unpackInt4x16" { "i16vec4(int64_t)"; }
        PackUint4x16 "packUint4x16" { "uint64_t(u16vec4)"; }
        UnpackUint4x16 "unpackUint4x16" { "u16vec4(uint64_t)"; }
        Pack16 "pack16" { "int16_t(i8vec2)"; "uint16_t(u8vec2)"; }
        Pack32 "pack32" => HIGH { "int(i8vec4)"; "uint(u8vec4)"; "int(i16vec2)"; "uint(u16vec2)"; }
        Pack64 "pack64" {
            "int64_t(i16vec4)";
            "uint64_t(u16vec4)";
            "int64_t(ivec2)" if EXPLICIT_TYPES;
            "uint64_t(uvec2)" if EXPLICIT_TYPES;
        }
        Unpack8 "unpack8" { "i8vec2(int16_t)"; "u8vec2(uint16_t)"; "i8vec4(int)"; "u8vec4(uint)"; }
        Unpack16 "unpack16" { "i16vec2(int)"; "u16vec2(uint)"; "i16vec4(int64_t)"; "u16vec4(uint64_t)"; }
        Unpack32 "unpack32" => HIGH { "ivec2(int64_t)" if EXPLICIT_TYPES; "uvec2(uint64_t)" if EXPLICIT_TYPES; }

        UaddCarry "uaddCarry", UsubBorrow "usubBorrow" => HIGH { "T(T, T, out T)" for "uint" if INTEGER_FUNCTIONS; }
        UmulExtended "umulExtended" => HIGH { "void(T, T, out T, out T)" for "uint" if INTEGER_FUNCTIONS; }
        ImulExtended "imulExtended" => HIGH { "void(T, T, out T, out T)" for "int" if INTEGER_FUNCTIONS; }
        BitfieldExtract "bitfieldExtract" => FIRST { "T(T, int, int)" for "int uint" if INTEGER_FUNCTIONS; }
        BitfieldInsert "bitfieldInsert" => FIRST_TWO { "T(T, T, int, int)" for "int uint" if INTEGER_FUNCTIONS; }
        BitfieldReverse "bitfieldReverse" => HIGH { "T(T)" for "int uint" if INTEGER_FUNCTIONS; }
        BitCount "bitCount", FindLSB "findLSB", FindMSB "findMSB" => LOW {
            "ivecN(T)" for "int uint" if INTEGER_FUNCTIONS;
            "i64vecN(T)" for "int64_t uint64_t" if EXPLICIT_TYPES;
        }

        CountLeadingZeros "countLeadingZeros", CountTrailingZeros "countTrailingZeros" {
            "T(T)" for "uint" if INTEL_INTEGERS;
        }
        AbsoluteDifference "absoluteDifference" {
            "uvecN(T, T)" for "int uint" if INTEL_INTEGERS;
            "u64vecN(T, T)" for "int64_t uint64_t" if INTEL_INTEGERS;
        }
        AddSaturate "addSaturate", SubtractSaturate "subtractSaturate", Average "average",
        AverageRounded "averageRounded" { "T(T, T)" for "int uint int64_t uint64_t" if INTEL_INTEGERS; }
        Multiply32x16 "multiply32x16" { "T(T, T)" for "int uint" if INTEL_INTEGERS; }
    } };
}
