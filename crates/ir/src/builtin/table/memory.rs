//! Atomics, images and barriers.

macro_rules! memory {
    ([$next:ident $($later:ident)*] $($entries:tt)*) => { $next! { [$($later)*] $($entries)*
        AtomicCounter "atomicCounter" [READS_MEMORY] => HIGH { "uint(atomic_uint)"; }
        AtomicCounterIncrement "atomicCounterIncrement", AtomicCounterDecrement "atomicCounterDecrement"
        [READS_MEMORY, WRITES_MEMORY] => HIGH { "uint(atomic_uint)"; }
        AtomicCounterAdd "atomicCounterAdd", AtomicCounterSubtract "atomicCounterSubtract",
        AtomicCounterMin "atomicCounterMin", AtomicCounterMax "atomicCounterMax", AtomicCounterAnd "atomicCounterAnd",
        AtomicCounterOr "atomicCounterOr", AtomicCounterXor "atomicCounterXor",
        AtomicCounterExchange "atomicCounterExchange", AtomicCounterAddARB "atomicCounterAddARB",
        AtomicCounterSubtractARB "atomicCounterSubtractARB", AtomicCounterMinARB "atomicCounterMinARB",
        AtomicCounterMaxARB "atomicCounterMaxARB", AtomicCounterAndARB "atomicCounterAndARB",
        AtomicCounterOrARB "atomicCounterOrARB", AtomicCounterXorARB "atomicCounterXorARB",
        AtomicCounterExchangeARB "atomicCounterExchangeARB"
        [READS_MEMORY, WRITES_MEMORY] => HIGH { "uint(atomic_uint, uint)" if COUNTER_OPERATIONS; }
        AtomicCounterCompSwap "atomicCounterCompSwap", AtomicCounterCompSwapARB "atomicCounterCompSwapARB"
        [READS_MEMORY, WRITES_MEMORY] => HIGH { "uint(atomic_uint, uint, uint)" if COUNTER_OPERATIONS; }

        AtomicAdd "atomicAdd", AtomicMin "atomicMin", AtomicMax "atomicMax", AtomicExchange "atomicExchange"
        [READS_MEMORY, WRITES_MEMORY] => HIGH {
            "S(inout S, S)" for ATOMIC_INTEGERS if ATOMICS;
            "S(inout S, S)" for FLOATS if FLOAT_ATOMICS;
            "S(inout S, S, const int, const int, const int)" for ATOMIC_INTEGERS, FLOATS if MEMORY_SCOPES;
        }
        AtomicAnd "atomicAnd", AtomicOr "atomicOr", AtomicXor "atomicXor" [READS_MEMORY, WRITES_MEMORY] => HIGH {
            "S(inout S, S)" for ATOMIC_INTEGERS if ATOMICS;
            "S(inout S, S, const int, const int, const int)" for ATOMIC_INTEGERS if MEMORY_SCOPES;
        }
        AtomicCompSwap "atomicCompSwap" [READS_MEMORY, WRITES_MEMORY] => HIGH {
            "S(inout S, S, S)" for ATOMIC_INTEGERS if ATOMICS;
            "S(inout S, S, S)" if FLOAT_ATOMICS;
            "S(inout S, S, S, const int, const int, const int, const int, const int)" for ATOMIC_INTEGERS
                if MEMORY_SCOPES;
        }
        AtomicLoad "atomicLoad" [READS_MEMORY, WRITES_MEMORY] => HIGH {
            "S(place S, const int, const int, const int)" for ATOMIC_INTEGERS, FLOATS if MEMORY_SCOPES;
        }
        AtomicStore "atomicStore" [READS_MEMORY, WRITES_MEMORY] => HIGH {
            "void(inout S, S, const int, const int, const int)" for ATOMIC_INTEGERS, FLOATS if MEMORY_SCOPES;
        }

        ImageSize "imageSize" => HIGH { "size(G)" for IMAGES, MULTISAMPLED_IMAGES if IMAGE_SIZE; }
        ImageSamples "imageSamples" => HIGH { "int(G)" for MULTISAMPLED_IMAGES if QUERY_SAMPLES; }
        ImageLoad "imageLoad" [READS_MEMORY] => FIRST {
            "S4(G, address)" for IMAGES;
            "S4(G, address, int)" for MULTISAMPLED_IMAGES;
        }
        ImageStore "imageStore" [WRITES_MEMORY] => HIGH {
            "void(G, address, S4)" for IMAGES;
            "void(G, address, int, S4)" for MULTISAMPLED_IMAGES;
        }
        SparseImageLoadARB "sparseImageLoadARB" [READS_MEMORY] => HIGH {
            "int(G, address, out S4)" for IMAGES if SPARSE;
            "int(G, address, int, out S4)" for MULTISAMPLED_IMAGES if SPARSE;
        }
        ImageAtomicAdd "imageAtomicAdd", ImageAtomicMin "imageAtomicMin", ImageAtomicMax "imageAtomicMax",
        ImageAtomicAnd "imageAtomicAnd", ImageAtomicOr "imageAtomicOr", ImageAtomicXor "imageAtomicXor",
        ImageAtomicExchange "imageAtomicExchange" [READS_MEMORY, WRITES_MEMORY] => HIGH {
            "S(G, address, S)" for IMAGES if IMAGE_ATOMICS;
            "S(G, address, int, S)" for MULTISAMPLED_IMAGES if IMAGE_ATOMICS;
            "S(G, address, S, const int, const int, const int)" for IMAGES if MEMORY_SCOPES;
            "S(G, address, int, S, const int, const int, const int)" for MULTISAMPLED_IMAGES if MEMORY_SCOPES;
        }
        ImageAtomicCompSwap "imageAtomicCompSwap" [READS_MEMORY, WRITES_MEMORY] => HIGH {
            "S(G, address, S, S)" for IMAGES if IMAGE_ATOMICS;
            "S(G, address, int, S, S)" for MULTISAMPLED_IMAGES if IMAGE_ATOMICS;
            "S(G, address, S, S, const int, const int, const int, const int, const int)" for IMAGES if MEMORY_SCOPES;
            "S(G, address, int, S, S, const int, const int, const int, const int, const int)" for MULTISAMPLED_IMAGES
                if MEMORY_SCOPES;
        }
        ImageAtomicLoad "imageAtomicLoad" [READS_MEMORY, WRITES_MEMORY] => HIGH {
            "S(G, address, const int, const int, const int)" for IMAGES if MEMORY_SCOPES;
            "S(G, address, int, const int, const int, const int)" for MULTISAMPLED_IMAGES if MEMORY_SCOPES;
        }
        ImageAtomicStore "imageAtomicStore" [READS_MEMORY, WRITES_MEMORY] => HIGH {
            "void(G, address, S, const int, const int, const int)" for IMAGES if MEMORY_SCOPES;
            "void(G, address, int, S, const int, const int, const int)" for MULTISAMPLED_IMAGES if MEMORY_SCOPES;
        }
        SubpassLoad "subpassLoad" [READS_MEMORY, SAMPLES] => FIRST {
            "S4(G)" for "gsubpassInput";
            "S4(G, int)" for "gsubpassInputMS";
        }

        Barrier "barrier" [READS_MEMORY, WRITES_MEMORY, SYNCHRONIZES, CONVERGENT] { "void()" if WORKGROUP_BARRIER; }
        ControlBarrier "controlBarrier" [READS_MEMORY, WRITES_MEMORY, SYNCHRONIZES, CONVERGENT] {
            "void(const int, const int, const int, const int)" if MEMORY_SCOPES;
        }
        MemoryBarrier "memoryBarrier" [READS_MEMORY, WRITES_MEMORY, SYNCHRONIZES] {
            "void()" if MEMORY_BARRIERS;
            "void(const int, const int, const int)" if MEMORY_SCOPES;
        }
        MemoryBarrierAtomicCounter "memoryBarrierAtomicCounter", MemoryBarrierBuffer "memoryBarrierBuffer",
        MemoryBarrierImage "memoryBarrierImage", MemoryBarrierShared "memoryBarrierShared",
        GroupMemoryBarrier "groupMemoryBarrier" [READS_MEMORY, WRITES_MEMORY, SYNCHRONIZES] {
            "void()" if MEMORY_BARRIERS;
        }
        BeginInvocationInterlockARB "beginInvocationInterlockARB", EndInvocationInterlockARB "endInvocationInterlockARB",
        BeginInvocationInterlockNV "beginInvocationInterlockNV", EndInvocationInterlockNV "endInvocationInterlockNV"
        [READS_MEMORY, WRITES_MEMORY, SYNCHRONIZES, CONVERGENT] { "void()" if INTERLOCK; }

        Clock2x32ARB "clock2x32ARB", ClockRealtime2x32EXT "clockRealtime2x32EXT" [READS_MEMORY, WRITES_MEMORY] => HIGH {
            "uvec2()" if CLOCK;
        }
        ClockARB "clockARB", ClockRealtimeEXT "clockRealtimeEXT" [READS_MEMORY, WRITES_MEMORY] { "uint64_t()" if CLOCK; }

        // The other effects hold it in place in passes that do not ask for the first.
        NonuniformEXT "nonuniformEXT" [MARKS_CONSUMER, WRITES_MEMORY, CONVERGENT] { "any(any)" if NONUNIFORM; }
    } };
}
