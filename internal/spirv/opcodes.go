package spirv

import "slices"

// Numbers from the SPIR-V specification.
const (
	magic       = 0x07230203
	headerWords = 5
	version13   = 0x00010300
	version14   = 0x00010400
	version16   = 0x00010600
)

const (
	opName                  = 5
	opMemberName            = 6
	opLine                  = 8
	opExtension             = 10
	opExtInst               = 12
	opEntryPoint            = 15
	opExecutionMode         = 16
	opCapability            = 17
	opTypeVoid              = 19
	opTypeBool              = 20
	opTypeInt               = 21
	opTypeFloat             = 22
	opTypeVector            = 23
	opTypeMatrix            = 24
	opTypeImage             = 25
	opTypeSampler           = 26
	opTypeSampledImage      = 27
	opTypeArray             = 28
	opTypeRuntimeArray      = 29
	opTypeStruct            = 30
	opTypePointer           = 32
	opTypeFunction          = 33
	opConstantTrue          = 41
	opConstantFalse         = 42
	opConstant              = 43
	opConstantComposite     = 44
	opConstantNull          = 46
	opSpecConstantTrue      = 48
	opSpecConstantFalse     = 49
	opSpecConstant          = 50
	opSpecConstantComposite = 51
	opSpecConstantOp        = 52
	opFunction              = 54
	opFunctionParameter     = 55
	opFunctionEnd           = 56
	opFunctionCall          = 57
	opVariable              = 59
	opImageTexelPointer     = 60
	opLoad                  = 61
	opStore                 = 62
	opCopyMemory            = 63
	opAccessChain           = 65
	opInBoundsAccessChain   = 66
	opPtrAccessChain        = 67
	opArrayLength           = 68
	opDecorate              = 71
	opMemberDecorate        = 72
	opCompositeConstruct    = 80
	opCompositeExtract      = 81
	opCopyObject            = 83
	opSampledImage          = 86
	opImageFetch            = 95
	opImageRead             = 98
	opImageWrite            = 99
	opImageQuerySizeLod     = 103
	opImageQuerySize        = 104
	opImageQueryLevels      = 106
	opImageQuerySamples     = 107
	opConvertSToF           = 111
	opUConvert              = 113
	opSConvert              = 114
	opBitcast               = 124
	opIAdd                  = 128
	opISub                  = 130
	opIMul                  = 132
	opUDiv                  = 134
	opSDiv                  = 135
	opFDiv                  = 136
	opUMod                  = 137
	opSMod                  = 139
	opAll                   = 155
	opLogicalAnd            = 167
	opSelect                = 169
	opIEqual                = 170
	opINotEqual             = 171
	opUGreaterThan          = 172
	opSGreaterThan          = 173
	opULessThan             = 176
	opSLessThan             = 177
	opShiftRightLogical     = 194
	opShiftRightArithmetic  = 195
	opShiftLeftLogical      = 196
	opBitwiseOr             = 197
	opBitwiseAnd            = 199
	opBitFieldSExtract      = 202
	opBitFieldUExtract      = 203
	opControlBarrier        = 224
	opAtomicLoad            = 227
	opAtomicStore           = 228
	opAtomicExchange        = 229
	opAtomicXor             = 242
	opPhi                   = 245
	opLoopMerge             = 246
	opSelectionMerge        = 247
	opLabel                 = 248
	opBranch                = 249
	opBranchConditional     = 250
	opReturn                = 253
	opReturnValue           = 254
	opNoLine                = 317
	opExecutionModeID       = 331
	opGroupElect            = 333
	opGroupBallot           = 339
	opGroupBallotFindMSB    = 344
	opGroupShuffle          = 345
	opGroupSMin             = 353
	opGroupFMax             = 358
	opGroupQuadSwap         = 366
	opAtomicFMin            = 5614
	opAtomicFMax            = 5615
	opAtomicFAdd            = 6035
)

const (
	decorationSpecID       = 1
	decorationBlock        = 2
	decorationBufferBlock  = 3
	decorationRowMajor     = 4
	decorationArrayStride  = 6
	decorationMatrixStride = 7
	decorationBuiltIn      = 11
	decorationAliased      = 20
	decorationNonWritable  = 24
	decorationLocation     = 30
	decorationBinding      = 33
	decorationSet          = 34
	decorationOffset       = 35
)

const (
	classUniformConstant = 0
	classInput           = 1
	classUniform         = 2
	classOutput          = 3
	classWorkgroup       = 4
	classPrivate         = 6
	classPushConstant    = 9
	classStorageBuffer   = 12
)

const (
	builtInPointSize          = 1
	builtInNumWorkgroups      = 24
	builtInWorkgroupSize      = 25
	builtInWorkgroupID        = 26
	builtInGlobalInvocationID = 28
	builtInVertexIndex        = 42
	builtInInstanceIndex      = 43

	modeLocalSize                  = 17
	modeLocalSizeID                = 38
	modeSubgroupUniformControlFlow = 4421
)

const (
	capabilityFloat16               = 9
	capabilityInt16                 = 22
	capabilityUniformBufferIndexing = 28
	capabilityInt8                  = 39
	capabilityImageQuery            = 50
	capabilitySubgroups             = 61
	capabilitySubgroupQuad          = 68
)

// The ways in which a subgroup operation combines its lanes.
const (
	groupReduce        = 0
	groupInclusiveScan = 1
)

// The bits that announce an image instruction's optional operands, which follow in this order.
const (
	imageOperandLod         = 0x2
	imageOperandConstOffset = 0x8
	imageOperandOffset      = 0x10
	imageOperandSample      = 0x40
)

var stages = map[uint32]Stage{0: Vertex, 4: Fragment, 5: Compute}

// shapes is keyed by an image type's Dim and Arrayed operands.
var shapes = map[[2]uint32]Shape{{1, 0}: Shape2D, {1, 1}: Shape2DArray, {2, 0}: Shape3D, {3, 0}: ShapeCube, {3, 1}: ShapeCubeArray}

var imageFormats = []string{
	"", "rgba32f", "rgba16f", "r32f", "rgba8", "rgba8_snorm", "rg32f", "rg16f", "r11f_g11f_b10f", "r16f",
	"rgba16", "rgb10_a2", "rg16", "rg8", "r16", "r8", "rgba16_snorm", "rg16_snorm", "rg8_snorm", "r16_snorm",
	"r8_snorm", "rgba32i", "rgba16i", "rgba8i", "r32i", "rg32i", "rg16i", "rg8i", "r16i", "r8i",
	"rgba32ui", "rgba16ui", "rgba8ui", "r32ui", "rgb10_a2ui", "rg32ui", "rg16ui", "rg8ui", "r16ui", "r8ui",
}

// ImageFormatNumber returns SPIR-V's number for a GLSL format qualifier. Zero, for "" or any unknown one, means no format.
func ImageFormatNumber(qualifier string) uint32 {
	return uint32(max(slices.Index(imageFormats, qualifier), 0))
}
