//! Operations across the invocations of a subgroup.

macro_rules! subgroup {
    ([$next:ident $($later:ident)*] $($entries:tt)*) => { $next! { [$($later)*] $($entries)*
        SubgroupBarrier "subgroupBarrier", SubgroupMemoryBarrier "subgroupMemoryBarrier",
        SubgroupMemoryBarrierBuffer "subgroupMemoryBarrierBuffer",
        SubgroupMemoryBarrierImage "subgroupMemoryBarrierImage",
        SubgroupMemoryBarrierShared "subgroupMemoryBarrierShared"
        [READS_MEMORY, WRITES_MEMORY, SYNCHRONIZES, CONVERGENT] { "void()" if SUBGROUP; }
        SubgroupElect "subgroupElect" [CONVERGENT] { "bool()" if SUBGROUP; }
        SubgroupAll "subgroupAll", SubgroupAny "subgroupAny" [CONVERGENT] { "bool(bool)" if SUBGROUP; }
        SubgroupAllEqual "subgroupAllEqual" [CONVERGENT] { "bool(T)" for FLOATS, SIGNED, UNSIGNED, "bool" if SUBGROUP; }
        SubgroupBroadcast "subgroupBroadcast", SubgroupQuadBroadcast "subgroupQuadBroadcast" [CONVERGENT] => FIRST {
            "T(T, const uint)" for FLOATS, SIGNED, UNSIGNED, "bool" if SUBGROUP;
        }
        SubgroupBroadcastFirst "subgroupBroadcastFirst", SubgroupQuadSwapHorizontal "subgroupQuadSwapHorizontal",
        SubgroupQuadSwapVertical "subgroupQuadSwapVertical", SubgroupQuadSwapDiagonal "subgroupQuadSwapDiagonal"
        [CONVERGENT] => FIRST { "T(T)" for FLOATS, SIGNED, UNSIGNED, "bool" if SUBGROUP; }
        SubgroupShuffle "subgroupShuffle", SubgroupShuffleXor "subgroupShuffleXor",
        SubgroupShuffleUp "subgroupShuffleUp", SubgroupShuffleDown "subgroupShuffleDown",
        SubgroupRotate "subgroupRotate" [CONVERGENT] => FIRST {
            "T(T, uint)" for FLOATS, SIGNED, UNSIGNED, "bool" if SUBGROUP;
        }
        SubgroupClusteredRotate "subgroupClusteredRotate" [CONVERGENT] => FIRST {
            "T(T, uint, const uint)" for FLOATS, SIGNED, UNSIGNED, "bool" if SUBGROUP;
        }
        SubgroupBallot "subgroupBallot" [CONVERGENT] => HIGH { "uvec4(bool)" if SUBGROUP; }
        SubgroupInverseBallot "subgroupInverseBallot" [CONVERGENT] => HIGH { "bool(uvec4)" if SUBGROUP; }
        SubgroupBallotBitExtract "subgroupBallotBitExtract" [CONVERGENT] => HIGH { "bool(uvec4, uint)" if SUBGROUP; }
        SubgroupBallotBitCount "subgroupBallotBitCount",
        SubgroupBallotInclusiveBitCount "subgroupBallotInclusiveBitCount",
        SubgroupBallotExclusiveBitCount "subgroupBallotExclusiveBitCount",
        SubgroupBallotFindLSB "subgroupBallotFindLSB", SubgroupBallotFindMSB "subgroupBallotFindMSB"
        [CONVERGENT] => HIGH { "uint(uvec4)" if SUBGROUP; }

        SubgroupAdd "subgroupAdd", SubgroupMul "subgroupMul", SubgroupMin "subgroupMin", SubgroupMax "subgroupMax",
        SubgroupInclusiveAdd "subgroupInclusiveAdd", SubgroupInclusiveMul "subgroupInclusiveMul",
        SubgroupInclusiveMin "subgroupInclusiveMin", SubgroupInclusiveMax "subgroupInclusiveMax",
        SubgroupExclusiveAdd "subgroupExclusiveAdd", SubgroupExclusiveMul "subgroupExclusiveMul",
        SubgroupExclusiveMin "subgroupExclusiveMin", SubgroupExclusiveMax "subgroupExclusiveMax" [CONVERGENT] {
            "T(T)" for FLOATS, SIGNED, UNSIGNED if SUBGROUP;
        }
        SubgroupClusteredAdd "subgroupClusteredAdd", SubgroupClusteredMul "subgroupClusteredMul",
        SubgroupClusteredMin "subgroupClusteredMin", SubgroupClusteredMax "subgroupClusteredMax" [CONVERGENT] => FIRST {
            "T(T, const uint)" for FLOATS, SIGNED, UNSIGNED if SUBGROUP;
        }
        SubgroupPartitionedAddNV "subgroupPartitionedAddNV", SubgroupPartitionedMulNV "subgroupPartitionedMulNV",
        SubgroupPartitionedMinNV "subgroupPartitionedMinNV", SubgroupPartitionedMaxNV "subgroupPartitionedMaxNV",
        SubgroupPartitionedInclusiveAddNV "subgroupPartitionedInclusiveAddNV",
        SubgroupPartitionedInclusiveMulNV "subgroupPartitionedInclusiveMulNV",
        SubgroupPartitionedInclusiveMinNV "subgroupPartitionedInclusiveMinNV",
        SubgroupPartitionedInclusiveMaxNV "subgroupPartitionedInclusiveMaxNV",
        SubgroupPartitionedExclusiveAddNV "subgroupPartitionedExclusiveAddNV",
        SubgroupPartitionedExclusiveMulNV "subgroupPartitionedExclusiveMulNV",
        SubgroupPartitionedExclusiveMinNV "subgroupPartitionedExclusiveMinNV",
        SubgroupPartitionedExclusiveMaxNV "subgroupPartitionedExclusiveMaxNV" [CONVERGENT] => FIRST {
            "T(T, uvec4)" for FLOATS, SIGNED, UNSIGNED if PARTITIONED;
        }

        SubgroupAnd "subgroupAnd", SubgroupOr "subgroupOr", SubgroupXor "subgroupXor",
        SubgroupInclusiveAnd "subgroupInclusiveAnd", SubgroupInclusiveOr "subgroupInclusiveOr",
        SubgroupInclusiveXor "subgroupInclusiveXor", SubgroupExclusiveAnd "subgroupExclusiveAnd",
        SubgroupExclusiveOr "subgroupExclusiveOr", SubgroupExclusiveXor "subgroupExclusiveXor" [CONVERGENT] {
            "T(T)" for SIGNED, UNSIGNED, "bool" if SUBGROUP;
        }
        SubgroupClusteredAnd "subgroupClusteredAnd", SubgroupClusteredOr "subgroupClusteredOr",
        SubgroupClusteredXor "subgroupClusteredXor" [CONVERGENT] => FIRST {
            "T(T, const uint)" for SIGNED, UNSIGNED, "bool" if SUBGROUP;
        }
        SubgroupPartitionedAndNV "subgroupPartitionedAndNV", SubgroupPartitionedOrNV "subgroupPartitionedOrNV",
        SubgroupPartitionedXorNV "subgroupPartitionedXorNV",
        SubgroupPartitionedInclusiveAndNV "subgroupPartitionedInclusiveAndNV",
        SubgroupPartitionedInclusiveOrNV "subgroupPartitionedInclusiveOrNV",
        SubgroupPartitionedInclusiveXorNV "subgroupPartitionedInclusiveXorNV",
        SubgroupPartitionedExclusiveAndNV "subgroupPartitionedExclusiveAndNV",
        SubgroupPartitionedExclusiveOrNV "subgroupPartitionedExclusiveOrNV",
        SubgroupPartitionedExclusiveXorNV "subgroupPartitionedExclusiveXorNV" [CONVERGENT] => FIRST {
            "T(T, uvec4)" for SIGNED, UNSIGNED, "bool" if PARTITIONED;
        }
        SubgroupPartitionNV "subgroupPartitionNV" [CONVERGENT] => HIGH {
            "uvec4(T)" for FLOATS, SIGNED, UNSIGNED, "bool" if PARTITIONED;
        }

        AnyInvocation "anyInvocation", AllInvocations "allInvocations", AllInvocationsEqual "allInvocationsEqual",
        AnyInvocationARB "anyInvocationARB", AllInvocationsARB "allInvocationsARB",
        AllInvocationsEqualARB "allInvocationsEqualARB", AnyInvocationEXT "anyInvocationEXT",
        AllInvocationsEXT "allInvocationsEXT", AllInvocationsEqualEXT "allInvocationsEqualEXT" [CONVERGENT] {
            "bool(bool)" if GROUP_VOTE;
        }
        BallotARB "ballotARB" [CONVERGENT] { "uint64_t(bool)" if BALLOT; }
        ReadInvocationARB "readInvocationARB" [CONVERGENT] => FIRST { "T(T, uint)" for "float int uint" if BALLOT; }
        ReadFirstInvocationARB "readFirstInvocationARB" [CONVERGENT] { "T(T)" for "float int uint" if BALLOT; }
    } };
}
