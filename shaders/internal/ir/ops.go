package ir

import "github.com/scoria/scoria/internal/spirv"

// An Op is a SPIR-V opcode, an instruction of the GLSL.std.450 set, or one of the IR's own.
type Op uint32

// Operations that have SPIR-V's operands.
const (
	JoinSampler       Op = 86
	SampleImplicit    Op = 87
	SampleExplicit    Op = 88
	SampleCompare     Op = 90
	ImageFetch        Op = 95
	ImageGather       Op = 96
	ImageRead         Op = 98
	ImageWrite        Op = 99
	ImageQuerySize    Op = 104
	ImageQueryLod     Op = 105
	ImageQuerySamples Op = 107
	FloatToUnsigned   Op = 109
	FloatToSigned     Op = 110
	SignedToFloat     Op = 111
	UnsignedToFloat   Op = 112
	FConvert          Op = 115
	Bitcast           Op = 124
	FNegate           Op = 127
	Add               Op = 128
	FAdd              Op = 129
	Sub               Op = 130
	FSub              Op = 131
	Mul               Op = 132
	FMul              Op = 133
	UDiv              Op = 134
	SDiv              Op = 135
	FDiv              Op = 136
	UMod              Op = 137
	MulExtended       Op = 151
	IsNaN             Op = 156
	IsInf             Op = 157
	LogicalEqual      Op = 164
	Equal             Op = 170
	ULess             Op = 176
	SLess             Op = 177
	FEqual            Op = 180
	FLess             Op = 184
	FLessOrEqual      Op = 188
	ShiftRight        Op = 194
	ShiftRightSigned  Op = 195
	ShiftLeft         Op = 196
	BitOr             Op = 197
	BitXor            Op = 198
	BitAnd            Op = 199
	BitReverse        Op = 204
	BitCount          Op = 205
	DPdx              Op = 207
	DPdy              Op = 208
	Barrier           Op = 224
	AtomicLoad        Op = 227
	AtomicSwap        Op = 229
	AtomicCompareSwap Op = 230
	AtomicAdd         Op = 234
	AtomicSMin        Op = 236
	AtomicUMin        Op = 237
	AtomicSMax        Op = 238
	AtomicUMax        Op = 239
	AtomicAnd         Op = 240
	AtomicOr          Op = 241
	AtomicXor         Op = 242
	SubgroupElect     Op = 333
	SubgroupAll       Op = 334
	SubgroupAny       Op = 335
	SubgroupFirst     Op = 338
	SubgroupBallot    Op = 339
	SubgroupLastVote  Op = 344
	SubgroupShuffle   Op = 345
	SubgroupXor       Op = 346
	SubgroupAdd       Op = 349
	SubgroupFAdd      Op = 350
	SubgroupSMin      Op = 353
	SubgroupUMin      Op = 354
	SubgroupFMin      Op = 355
	SubgroupSMax      Op = 356
	SubgroupUMax      Op = 357
	SubgroupFMax      Op = 358
	Demote            Op = 5380
	IsHelper          Op = 5381
	AtomicFAdd        Op = 6035
)

// extended marks the instructions of GLSL.std.450.
const extended Op = 1 << 16

// Instructions of GLSL.std.450.
const (
	RoundEven   = extended + 2
	Trunc       = extended + 3
	FAbs        = extended + 4
	FSign       = extended + 6
	Floor       = extended + 8
	Ceil        = extended + 9
	Fract       = extended + 10
	Sin         = extended + 13
	Cos         = extended + 14
	Tan         = extended + 15
	Asin        = extended + 16
	Acos        = extended + 17
	Atan        = extended + 18
	Atan2       = extended + 25
	Pow         = extended + 26
	Exp         = extended + 27
	Log         = extended + 28
	Exp2        = extended + 29
	Log2        = extended + 30
	Sqrt        = extended + 31
	InverseSqrt = extended + 32
	FMin        = extended + 37
	UMin        = extended + 38
	SMin        = extended + 39
	FMax        = extended + 40
	UMax        = extended + 41
	SMax        = extended + 42
	FClamp      = extended + 43
	FMix        = extended + 46
	Step        = extended + 48
	Fma         = extended + 50
	PackUnorm   = extended + 55
	PackHalf    = extended + 58
	UnpackHalf  = extended + 62
	UnpackUnorm = extended + 64
	Length      = extended + 66
	Cross       = extended + 68
	Normalize   = extended + 69
	FindILsb    = extended + 73
	FindUMsb    = extended + 75
)

// Opcodes that only this package writes.
const (
	opName              Op = 5
	opMemberName        Op = 6
	opExtension         Op = 10
	opExtInstImport     Op = 11
	opExtInst           Op = 12
	opMemoryModel       Op = 14
	opEntryPoint        Op = 15
	opExecutionMode     Op = 16
	opCapability        Op = 17
	opTypeVoid          Op = 19
	opTypeBool          Op = 20
	opTypeInt           Op = 21
	opTypeFloat         Op = 22
	opTypeVector        Op = 23
	opTypeMatrix        Op = 24
	opTypeImage         Op = 25
	opTypeSampler       Op = 26
	opTypeSampledImage  Op = 27
	opTypeArray         Op = 28
	opTypeRuntimeArray  Op = 29
	opTypeStruct        Op = 30
	opTypePointer       Op = 32
	opTypeFunction      Op = 33
	opConstantFalse     Op = 42
	opConstant          Op = 43
	opConstantComposite Op = 44
	opConstantNull      Op = 46
	opFunction          Op = 54
	opParameter         Op = 55
	opFunctionEnd       Op = 56
	opCall              Op = 57
	opVariable          Op = 59
	opTexelPointer      Op = 60
	opLoad              Op = 61
	opStore             Op = 62
	opAccessChain       Op = 65
	opArrayLength       Op = 68
	opDecorate          Op = 71
	opMemberDecorate    Op = 72
	opConstruct         Op = 80
	opExtract           Op = 81
	opCopy              Op = 83
	opUConvert          Op = 113
	opOr                Op = 166
	opAnd               Op = 167
	opNot               Op = 168
	opSelect            Op = 169
	opNotEqual          Op = 171
	opBitFieldUExtract  Op = 203
	opLoopMerge         Op = 246
	opSelectionMerge    Op = 247
	opLabel             Op = 248
	opBranch            Op = 249
	opBranchConditional Op = 250
	opReturn            Op = 253
	opReturnValue       Op = 254
	opCopyLogical       Op = 400
)

// The IR's own operations.
const (
	opLiteral Op = 1<<17 + iota
	opMember
	opIf
	opLoop
	opBlock
	opJump
	opWiden    // a 32-bit integer to 64 bits, sign-extended if it is signed
	opTruncate // a 64-bit integer to a Uint
	opSaturate // likewise, but to 2^31 or more if it is negative or too large
	opAssert   // for Evaluate
	opHost     // likewise

	// SRem is the remainder with the dividend's sign. SPIR-V's own is undefined for negative operands.
	SRem
	// AtomicFMin and AtomicFMax order floats by their bits, which puts -0 below +0. They ignore a NaN.
	AtomicFMin
	AtomicFMax
)

// Capabilities.
const (
	capShader                   = 1
	capGeometry                 = spirv.CapabilityGeometry
	capFloat64                  = 10
	capInt64                    = 11
	capInt64Atomics             = 12
	capClipDistance             = spirv.CapabilityClipDistance
	capSampleRateShading        = spirv.CapabilitySampleRateShading
	capCubeArray                = 45
	capExtendedFormats          = 49
	capImageQuery               = 50
	CapReadWithoutFormat        = spirv.ReadWithoutFormat
	CapWriteWithoutFormat       = spirv.WriteWithoutFormat
	capSubgroup                 = 61
	capVote                     = 62
	capArithmetic               = 63
	capBallot                   = 64
	capShuffle                  = spirv.CapabilityGroupNonUniformShuffle
	capSignedZeroInfNanPreserve = 4466
	capDemote                   = 5379
	capAtomicFloatAdd           = 6033
)

// capability returns what a module must declare to use the operation.
func (op Op) capability() uint32 {
	switch {
	case op == ImageQuerySize, op == ImageQueryLod, op == ImageQuerySamples:
		return capImageQuery
	case op == Demote, op == IsHelper:
		return capDemote
	case op == AtomicFAdd:
		return capAtomicFloatAdd
	case op < SubgroupElect || op > SubgroupFMax:
		return capShader
	case op >= SubgroupAdd:
		return capArithmetic
	case op >= SubgroupShuffle:
		return capShuffle
	case op >= SubgroupFirst:
		return capBallot
	case op >= SubgroupAll:
		return capVote
	}
	return capSubgroup
}

// Decorations.
const (
	decorationBlock         = 2
	decorationArrayStride   = 6
	decorationBuiltIn       = 11
	decorationFlat          = 14
	decorationInvariant     = 18
	decorationCoherent      = 23
	decorationNonReadable   = 25
	decorationLocation      = 30
	decorationBinding       = 33
	decorationSet           = 34
	decorationOffset        = 35
	decorationNoContraction = 42
)

// Scopes, and the memory semantics of a barrier.
const (
	scopeDevice    = 1
	scopeWorkgroup = 2
	// ScopeSubgroup is the first operand of a subgroup operation.
	ScopeSubgroup = 3

	semanticsAcquireRelease  = 0x8
	semanticsUniformMemory   = 0x40
	semanticsWorkgroupMemory = 0x100
	semanticsImageMemory     = 0x800
)

// BuiltIn is one more than SPIR-V's number for a built-in variable, so that zero is none.
type BuiltIn uint32

// The built-in variables.
const (
	Position      BuiltIn = 1 + 0
	PointSize     BuiltIn = 1 + 1
	ClipDistance  BuiltIn = 1 + 3
	PrimitiveID   BuiltIn = 1 + 7
	FragCoord     BuiltIn = 1 + 15
	PointCoord    BuiltIn = 1 + 16
	FrontFacing   BuiltIn = 1 + 17
	SampleID      BuiltIn = 1 + 18
	FragDepth     BuiltIn = 1 + 22
	GroupCount    BuiltIn = 1 + 24
	GroupID       BuiltIn = 1 + 26
	LocalID       BuiltIn = 1 + 27
	GlobalID      BuiltIn = 1 + 28
	LocalIndex    BuiltIn = 1 + 29
	SubgroupSize  BuiltIn = 1 + 36
	SubgroupID    BuiltIn = 1 + 40
	SubgroupLane  BuiltIn = 1 + 41
	VertexIndex   BuiltIn = 1 + 42
	InstanceIndex BuiltIn = 1 + 43
)

// FormatR32U is SPIR-V's number for the one image format of integers.
const FormatR32U = 33
