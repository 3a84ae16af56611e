//! What the output is compiled by, and so which constructs are legal.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stage {
    Vertex,
    TessellationControl,
    TessellationEvaluation,
    Geometry,
    Fragment,
    Compute,
    Task,
    Mesh,
    RayGeneration,
    Intersection,
    AnyHit,
    ClosestHit,
    Miss,
    Callable,
}

impl Stage {
    /// As a message shows it.
    pub fn name(self) -> &'static str {
        match self {
            Stage::Vertex => "vertex",
            Stage::TessellationControl => "tessellation control",
            Stage::TessellationEvaluation => "tessellation evaluation",
            Stage::Geometry => "geometry",
            Stage::Fragment => "fragment",
            Stage::Compute => "compute",
            Stage::Task => "task",
            Stage::Mesh => "mesh",
            Stage::RayGeneration => "ray generation",
            Stage::Intersection => "intersection",
            Stage::AnyHit => "any-hit",
            Stage::ClosestHit => "closest-hit",
            Stage::Miss => "miss",
            Stage::Callable => "callable",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Api {
    WebGl,
    OpenGl,
    Vulkan,
}

/// The first desktop and ES versions that have something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Since {
    pub desktop: u16,
    pub es: u16,
}

impl Since {
    pub const NEVER: u16 = u16::MAX;
    pub const ALWAYS: Since = Since::new(110, 100);

    pub const fn new(desktop: u16, es: u16) -> Since {
        Since { desktop, es }
    }
}

/// The lowest and highest version that the text may be compiled as, in each family.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Versions {
    pub desktop: Option<(u16, u16)>,
    pub es: Option<(u16, u16)>,
}

impl Versions {
    pub const ANY: Versions = Versions { desktop: Some((110, 460)), es: Some((100, 320)) };

    pub fn exactly(number: u16, es: bool) -> Versions {
        Versions { desktop: (!es).then_some((number, number)), es: es.then_some((number, number)) }
    }

    pub fn all_have(self, since: Since) -> bool {
        self.desktop.is_none_or(|(low, _)| low >= since.desktop) && self.es.is_none_or(|(low, _)| low >= since.es)
    }

    pub fn any_has(self, since: Since) -> bool {
        self.desktop.is_some_and(|(_, high)| high >= since.desktop) || self.es.is_some_and(|(_, high)| high >= since.es)
    }
}

impl Default for Versions {
    fn default() -> Self {
        Self::ANY
    }
}

#[derive(Clone, Debug, Default)]
pub struct Target {
    /// `None` when nothing says which, so that any may apply.
    pub api: Option<Api>,
    pub stage: Option<Stage>,
    pub versions: Versions,
    /// No text is added later.
    pub closed: bool,
    /// Those that some `#extension` directive may turn on.
    pub extensions: Vec<String>,
}

/// A construct that not every target takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    /// `while`, `do`, and `for` headers beyond the fixed form of ES 1.00 Appendix A.
    GeneralLoops,
    /// Writing the index of such a loop in its body.
    WrittenLoopIndex,
    /// Indices other than constants and loop indices.
    GeneralIndexing,
    /// Indexing arrays of samplers, images and blocks by what is not a constant expression.
    DynamicOpaqueIndexing,
    /// Assigning, constructing, comparing and returning whole arrays.
    ArrayValues,
    /// `?:` on structs, arrays and `void`.
    SelectOfAggregates,
    /// The comma operator on arrays, and on structs that hold arrays.
    CommaOfAggregates,
    /// The comma operator on `void`. ANGLE refuses it in WebGL 2, which also runs ES 1.00.
    CommaOfVoid,
    /// Expressions that nest 256 deep, which ANGLE refuses.
    DeepExpressions,
    /// `int` to `float`, without a constructor.
    IntToFloat,
    /// `int` to `uint`, and choosing among overloads by their conversions.
    IntToUint,
    /// `uint`, `%`, shifts and bit operators.
    IntegerOperators,
    /// `mat3(m)` for a matrix `m`.
    MatrixFromMatrix,
    /// `x.xxx` for a scalar `x`. naga refuses it.
    ScalarSwizzle,
    InitializerLists,
    /// Global initializers that are not constant expressions.
    RuntimeGlobalInitializers,
    /// Built-in calls in constant expressions.
    ConstantBuiltinCalls,
    /// Precision qualifiers, even where they mean nothing.
    PrecisionSyntax,
    /// `float a[]={..}`. naga refuses it.
    UnsizedList,
    /// `mat2(v)` for a `vec4`. naga refuses it.
    MatrixFromVector,
    /// `v.xy++`. Safari refuses it.
    StepOfSwizzle,
    /// A `uint` shifted by an `int`. Adreno 320 refuses it.
    MixedShift,
    /// `clamp(x,0,1)` for a float. NVIDIA and glslang 8 find the call ambiguous.
    IntegerArguments,
    /// Anything but a conversion on an 8-bit or 16-bit type for which only a storage extension is on.
    NarrowArithmetic,
    /// `barrier()` as an operand. glslang refuses it in a tessellation control shader.
    NestedBarrier,
}

impl Feature {
    pub fn since(self) -> Since {
        match self {
            Self::GeneralLoops | Self::WrittenLoopIndex | Self::GeneralIndexing => Since::new(110, 300),
            Self::DynamicOpaqueIndexing => Since::new(400, 320),
            Self::ArrayValues | Self::SelectOfAggregates | Self::CommaOfAggregates => Since::new(120, 300),
            Self::IntToFloat => Since::new(120, Since::NEVER),
            Self::IntToUint => Since::new(400, Since::NEVER),
            Self::IntegerOperators => Since::new(130, 300),
            Self::MatrixFromMatrix | Self::ConstantBuiltinCalls => Since::new(120, 100),
            Self::ScalarSwizzle | Self::InitializerLists => Since::new(420, Since::NEVER),
            Self::RuntimeGlobalInitializers => Since::new(120, Since::NEVER),
            Self::PrecisionSyntax => Since::new(130, 100),
            Self::UnsizedList => Self::InitializerLists.since(),
            Self::CommaOfVoid | Self::DeepExpressions | Self::MatrixFromVector | Self::StepOfSwizzle => Since::ALWAYS,
            Self::MixedShift | Self::IntegerArguments | Self::NarrowArithmetic | Self::NestedBarrier => Since::ALWAYS,
        }
    }

    /// What a message calls a [breach](crate::forms::Breach) of it, with who refuses that.
    pub fn describe(self) -> &'static str {
        match self {
            Self::GeneralLoops => "a loop that WebGL 1 rejects",
            Self::WrittenLoopIndex => "a write to a loop's index, which WebGL 1 rejects",
            Self::GeneralIndexing => "an index that WebGL 1 rejects",
            Self::SelectOfAggregates => "`?:` on a struct, an array or `void`, which WebGL rejects",
            Self::CommaOfAggregates | Self::CommaOfVoid => "a comma on an array or `void`, which WebGL rejects",
            Self::DeepExpressions => "an expression that nests too deep for WebGL",
            Self::ScalarSwizzle => "a swizzle of a scalar, which naga and GLSL before 4.20 reject",
            Self::MatrixFromVector => "a matrix made of one vector, which naga rejects",
            Self::StepOfSwizzle => "`++` or `--` on a swizzle, which Safari rejects",
            Self::MixedShift => "a `uint` shifted by an `int`, which Adreno 320 rejects",
            Self::NarrowArithmetic => "arithmetic on a type that may only be stored",
            Self::NestedBarrier => "a barrier inside an expression, which glslang rejects",
            _ => "a form that the target rejects",
        }
    }
}

impl Target {
    /// Whether a rewrite may introduce `feature`: every compiler that may see the output takes it.
    pub fn allows(&self, feature: Feature) -> bool {
        use Feature::*;
        let is_refused = match feature {
            SelectOfAggregates | CommaOfAggregates | CommaOfVoid | DeepExpressions => self.may_be_webgl(),
            ScalarSwizzle | UnsizedList | MatrixFromVector => self.api == Some(Api::Vulkan),
            StepOfSwizzle | MixedShift | IntegerArguments | NarrowArithmetic | NestedBarrier => true,
            _ => false,
        };
        !is_refused && self.versions.all_have(feature.since())
    }

    /// Whether the input may use `feature`: some possible version has it.
    pub fn accepts(&self, feature: Feature) -> bool {
        self.versions.any_has(feature.since())
    }

    pub fn may_be_webgl(&self) -> bool {
        match self.api {
            Some(api) => api == Api::WebGl,
            None => self.versions.es.is_some_and(|(low, _)| low <= 300),
        }
    }

    /// Whether a variable without an initializer is certain to start at zero.
    /// Where it only [may](Self::may_be_webgl), that zero must be kept but cannot be relied on.
    pub fn zeroes_variables(&self) -> bool {
        self.api == Some(Api::WebGl)
    }

    /// Whether precision qualifiers may have an effect.
    pub fn has_precision(&self) -> bool {
        self.versions.es.is_some() || self.api == Some(Api::Vulkan)
    }

    pub fn has_extension(&self, name: &str) -> bool {
        self.extensions.iter().any(|extension| extension == name)
    }
}
