package gocompiler

import (
	"go/types"
	"strings"

	"github.com/scoria/scoria/internal/spirv"
	"github.com/scoria/scoria/shaders/internal/gosource"
	"github.com/scoria/scoria/shaders/internal/ir"
)

// An intrinsic compiles a call to a library function in place of the function's body.
//
// To add a built-in, write its Go function in package sl, which is what runs on the CPU, and add a line to
// slIntrinsics. For one SPIR-V instruction, that line is componentwise(op) or instruction(op). Wrap it in
// onlyIn if it is for one stage. A function of sl that has no line here is compiled from its body.
// An instruction that package ir lacks also needs its opcode there, in ops.go.
type intrinsic func(*compiler, call) value

// slIntrinsics returns the built-ins of package sl, by function name or Type.Method.
func slIntrinsics() map[string]intrinsic {
	return map[string]intrinsic{
		// Arithmetic.
		"Abs":     componentwise(ir.FAbs),
		"Acos":    componentwise(ir.Acos),
		"Add":     componentwise(ir.FAdd),
		"Asin":    componentwise(ir.Asin),
		"Atan":    componentwise(ir.Atan),
		"Atan2":   componentwise(ir.Atan2),
		"Ceil":    componentwise(ir.Ceil),
		"Clamp":   componentwise(ir.FClamp),
		"Cos":     componentwise(ir.Cos),
		"Div":     componentwise(ir.FDiv),
		"Dot":     (*compiler).dot,
		"Exp":     componentwise(ir.Exp),
		"Exp2":    componentwise(ir.Exp2),
		"Floor":   componentwise(ir.Floor),
		"Fract":   componentwise(ir.Fract),
		"InvSqrt": componentwise(ir.InverseSqrt),
		"Log":     componentwise(ir.Log),
		"Log2":    componentwise(ir.Log2),
		"Max":     componentwise(ir.FMax),
		"Min":     componentwise(ir.FMin),
		"Mix":     componentwise(ir.FMix),
		"Mul":     componentwise(ir.FMul),
		"Offset":  componentwise(ir.FAdd),
		"Pow":     componentwise(ir.Pow),
		"Round":   componentwise(ir.RoundEven),
		"Scale":   componentwise(ir.FMul),
		"Sign":    componentwise(ir.FSign),
		"Sin":     componentwise(ir.Sin),
		"Splat":   (*compiler).splat,
		"Sqrt":    componentwise(ir.Sqrt),
		"Step":    componentwise(ir.Step),
		"Sub":     componentwise(ir.FSub),
		"Tan":     componentwise(ir.Tan),

		// Packing.
		"PackBytes":    instruction(ir.PackUnorm),
		"PackHalves":   instruction(ir.PackHalf),
		"UnpackBytes":  instruction(ir.UnpackUnorm),
		"UnpackHalves": instruction(ir.UnpackHalf),

		// Fragments.
		"Dx":               onlyIn(ir.Fragment, derivative(ir.DPdx, quadX)),
		"Dy":               onlyIn(ir.Fragment, derivative(ir.DPdy, quadY)),
		"Fragment.Discard": onlyIn(ir.Fragment, (*compiler).discard),

		// Buffers and arrays.
		"Array.At":        (*compiler).bufferAt,
		"Array.Elements":  (*compiler).bufferElements,
		"Array.Layout":    (*compiler).arrayLayout,
		"Array.Len":       (*compiler).bufferLen,
		"Array.Slice":     (*compiler).bufferSlice,
		"Buffer.At":       (*compiler).bufferAt,
		"Buffer.Elements": (*compiler).bufferElements,
		"Buffer.Len":      (*compiler).bufferLen,
		"Buffer.Slice":    (*compiler).bufferSlice,

		// Images: their properties and views.
		"Image.Depth":       (*compiler).imageDepth,
		"Image.Format":      (*compiler).imageFormat,
		"Image.Layer":       selectSubresource(pathLayer, spirv.LayersSuffix),
		"Image.Layers":      imageCount(spirv.LayersSuffix),
		"Image.Mip":         selectSubresource(pathLevel, spirv.MipsSuffix),
		"Image.Mips":        imageCount(spirv.MipsSuffix),
		"Image.Sampler":     (*compiler).rejectSampler,
		"Image.Size":        (*compiler).imageSize,
		"Image.WithSampler": (*compiler).withSampler,

		// Images: texels.
		"Image.AtUint":    (*compiler).texelPointer,
		"Image.Load":      imageLoad(ir.Dim2D),
		"Image.Load3D":    imageLoad(ir.Dim3D),
		"Image.LoadUint":  imageLoad(ir.Dim2D),
		"Image.Store":     imageStore(ir.Dim2D),
		"Image.Store3D":   imageStore(ir.Dim3D),
		"Image.StoreUint": imageStore(ir.Dim2D),

		// Images: sampling.
		"Image.Gather":          sample(image2D, (*compiler).gather),
		"Image.GatherUint":      sample(image2D, (*compiler).gather),
		"Image.Level":           onlyRasterized(sample(image2D, (*compiler).queryLod)),
		"Image.Sample":          sampleWithDerivatives(image2D),
		"Image.Sample3D":        sampleWithDerivatives(image3D),
		"Image.SampleCube":      sampleWithDerivatives(imageCube),
		"Image.SampleCubeLevel": sample(imageCube, (*compiler).sampleAtLevel),
		"Image.SampleGrad":      sample(image2D, (*compiler).sampleGrad),
		"Image.SampleLevel":     sample(image2D, (*compiler).sampleAtLevel),
		"Image.SampleShadow":    sample(imageShadow, (*compiler).sampleCompare),

		// Atomics.
		"AtomicAdd":            atomicFamily{signed: ir.AtomicAdd, unsigned: ir.AtomicAdd, floating: ir.AtomicFAdd}.compile,
		"AtomicAnd":            integerAtomic(ir.AtomicAnd),
		"AtomicCompareAndSwap": integerAtomic(ir.AtomicCompareSwap),
		"AtomicLoad":           bitwiseAtomic(ir.AtomicLoad),
		"AtomicMax":            atomicFamily{signed: ir.AtomicSMax, unsigned: ir.AtomicUMax, floating: ir.AtomicFMax}.compile,
		"AtomicMin":            atomicFamily{signed: ir.AtomicSMin, unsigned: ir.AtomicUMin, floating: ir.AtomicFMin}.compile,
		"AtomicOr":             integerAtomic(ir.AtomicOr),
		"AtomicSwap":           bitwiseAtomic(ir.AtomicSwap),
		"AtomicXor":            integerAtomic(ir.AtomicXor),

		// Workgroups.
		"Shared":         onlyIn(ir.Compute, (*compiler).zeroedShared),
		"Thread.Barrier": onlyIn(ir.Compute, sideEffect(ir.Barrier)),

		// Subgroups.
		"SubgroupFirst":       onlyIn(ir.Compute, subgroupExchange(ir.SubgroupFirst)),
		"SubgroupMax":         onlyIn(ir.Compute, subgroupArithmetic(reduce, ir.SubgroupSMax, ir.SubgroupUMax, ir.SubgroupFMax)),
		"SubgroupMin":         onlyIn(ir.Compute, subgroupArithmetic(reduce, ir.SubgroupSMin, ir.SubgroupUMin, ir.SubgroupFMin)),
		"SubgroupPrefixSum":   onlyIn(ir.Compute, subgroupArithmetic(exclusiveScan, ir.SubgroupAdd, ir.SubgroupAdd, ir.SubgroupFAdd)),
		"SubgroupShuffle":     onlyIn(ir.Compute, subgroupExchange(ir.SubgroupShuffle)),
		"SubgroupShuffleXor":  onlyIn(ir.Compute, subgroupExchange(ir.SubgroupXor)),
		"SubgroupSum":         onlyIn(ir.Compute, subgroupArithmetic(reduce, ir.SubgroupAdd, ir.SubgroupAdd, ir.SubgroupFAdd)),
		"Thread.All":          onlyIn(ir.Compute, subgroupVote(ir.SubgroupAll)),
		"Thread.Any":          onlyIn(ir.Compute, subgroupVote(ir.SubgroupAny)),
		"Thread.Ballot":       onlyIn(ir.Compute, subgroupVote(ir.SubgroupBallot)),
		"Thread.Elect":        onlyIn(ir.Compute, subgroupVote(ir.SubgroupElect)),
		"Thread.Lane":         onlyIn(ir.Compute, boundedBuiltIn(ir.SubgroupLane, 127)),
		"Thread.Subgroup":     onlyIn(ir.Compute, boundedBuiltIn(ir.SubgroupID, 1023)),
		"Thread.SubgroupSize": onlyIn(ir.Compute, boundedBuiltIn(ir.SubgroupSize, 128)),
	}
}

// engineIntrinsics returns those of package intrinsic.
func engineIntrinsics() map[string]intrinsic {
	return map[string]intrinsic{
		"ClipDistances":  onlyIn(ir.Vertex, (*compiler).clipDistances),
		"Helper":         onlyIn(ir.Compute, (*compiler).markHelper),
		"Interpolate":    (*compiler).interpolate,
		"IsHelper":       onlyIn(ir.Fragment, (*compiler).isHelper),
		"LoadSample":     (*compiler).loadSample,
		"PrimitiveIndex": onlyRasterized((*compiler).primitiveIndex),
		"Private":        (*compiler).privateVariable,
		"SampleIndex":    onlyRasterized(boundedBuiltIn(ir.SampleID, 63)),

		"UninitializedShared": onlyIn(ir.Compute, (*compiler).uninitializedShared),
	}
}

// mgl32Intrinsics returns those of package mgl32. A key such as ".Add" is that method of every vector and matrix.
func mgl32Intrinsics() map[string]intrinsic {
	return map[string]intrinsic{
		".Abs":        componentwise(ir.FAbs),
		".Add":        componentwise(ir.FAdd),
		".Cross":      instruction(ir.Cross),
		".Dot":        (*compiler).dot,
		".Len":        exceptForVec2(ir.Length, "vec2Len"),
		".Mul":        componentwise(ir.FMul),
		".Normalize":  exceptForVec2(ir.Normalize, "vec2Normalize"),
		".Sub":        componentwise(ir.FSub),
		"Abs":         componentwise(ir.FAbs),
		"inverseSqrt": componentwise(ir.InverseSqrt),
		"sqrt":        componentwise(ir.Sqrt),
	}
}

// mathIntrinsics returns the primitives on which gosource's version of package math is written.
func mathIntrinsics() map[string]intrinsic {
	return map[string]intrinsic{
		"Abs":             instruction(ir.FAbs),
		"Ceil":            rounding(ir.Ceil, "portableCeil"),
		"Float32bits":     instruction(ir.Bitcast),
		"Float32frombits": instruction(ir.Bitcast),
		"Float64bits":     instruction(ir.Bitcast),
		"Float64frombits": instruction(ir.Bitcast),
		"Floor":           rounding(ir.Floor, "portableFloor"),
		"IsNaN":           instruction(ir.IsNaN),
		"RoundToEven":     rounding(ir.RoundEven, "portableRoundToEven"),
		"Trunc":           rounding(ir.Trunc, "portableTrunc"),

		// The float32 versions of those.
		"abs32":         instruction(ir.FAbs),
		"ceil32":        instruction(ir.Ceil),
		"floor32":       instruction(ir.Floor),
		"isNaN32":       instruction(ir.IsNaN),
		"roundToEven32": instruction(ir.RoundEven),
		"trunc32":       instruction(ir.Trunc),

		// Helpers of the library's own code.
		"abs":            instruction(ir.FAbs),
		"bias":           formatConstant(127, 1023),
		"deviceExp2":     instruction(ir.Exp2),
		"deviceFMA":      instruction(ir.Fma),
		"deviceInvSqrt":  instruction(ir.InverseSqrt),
		"devicePow":      instruction(ir.Pow),
		"deviceSqrt":     instruction(ir.Sqrt),
		"exponentShift":  formatConstant(23, 20),
		"hasFusedFMA":    (*compiler).isNVIDIA,
		"hasPreciseExp2": (*compiler).isNVIDIA,
		"highWord":       (*compiler).highWord,
		"nearest":        rounding(ir.RoundEven, "portableRoundToEven"),
		"precision":      formatConstant(24, 53),
		"trunc":          rounding(ir.Trunc, "portableTrunc"),
		"withHighWord":   (*compiler).withHighWord,
	}
}

func bitsIntrinsics() map[string]intrinsic {
	return map[string]intrinsic{
		"Mul32":      (*compiler).wideProduct,
		"Reverse32":  instruction(ir.BitReverse),
		"highestBit": instruction(ir.FindUMsb),
		"lowestBit":  instruction(ir.FindILsb),
		"onesCount":  instruction(ir.BitCount),
	}
}

// runtimeIntrinsics returns those of the support code that the compiler calls, as for 64-bit division.
func runtimeIntrinsics() map[string]intrinsic {
	return map[string]intrinsic{
		"highestBit":  instruction(ir.FindUMsb),
		"isInf":       instruction(ir.IsInf),
		"wideProduct": (*compiler).wideProduct,
	}
}

// intrinsics holds the tables above by import path.
var intrinsics map[string]map[string]intrinsic

// The variable cannot have an initializer: intrinsics compile calls, which look intrinsics up, and Go rejects that cycle.
func init() {
	intrinsics = map[string]map[string]intrinsic{
		gosource.SL:         slIntrinsics(),
		gosource.Intrinsic:  engineIntrinsics(),
		gosource.MGL32:      mgl32Intrinsics(),
		gosource.MathBodies: mathIntrinsics(),
		gosource.Runtime:    runtimeIntrinsics(),
		"math":              withForwardedMath(mathIntrinsics()),
		"math/bits":         bitsIntrinsics(),
	}
}

// intrinsicFor returns nil for a function that is compiled from its body.
func intrinsicFor(f *types.Func) intrinsic {
	if f.Pkg() == nil || intrinsics[f.Pkg().Path()] == nil {
		return nil
	}
	table := intrinsics[f.Pkg().Path()]
	receiver := f.Signature().Recv()
	if receiver == nil {
		return table[f.Name()]
	}
	owner, _ := receiver.Type().(*types.Named)
	if owner == nil {
		return nil
	}
	typeName := owner.Obj().Name()
	if strings.HasPrefix(typeName, "Vec") || strings.HasPrefix(typeName, "Mat") {
		return table["."+f.Name()]
	}
	return table[typeName+"."+f.Name()]
}
