package gocompiler

import "github.com/scoria/scoria/shaders/internal/ir"

// These tables hold the functions of gosource's library that have no body.

func mathInstructions() map[string]intrinsic {
	all := map[string]intrinsic{
		"FMA": each(ir.Fma), "IsNaN": direct(ir.IsNaN), "isNaN32": direct(ir.IsNaN), "isInf": direct(ir.IsInf),
		"Float32bits": direct(ir.Bitcast), "Float32frombits": direct(ir.Bitcast), "positivePow32": each(ir.Pow), "angleOf32": each(ir.Atan2),
	}
	for name, op := range map[string]ir.Op{
		"Abs": ir.FAbs, "Floor": ir.Floor, "Ceil": ir.Ceil, "Trunc": ir.Trunc, "RoundToEven": ir.RoundEven, "Sqrt": ir.Sqrt,
	} {
		all[name], all[twinName(name)] = each(op), each(op)
	}
	for name, op := range map[string]ir.Op{
		"Exp": ir.Exp, "Exp2": ir.Exp2, "Log": ir.Log, "Log2": ir.Log2, "Sin": ir.Sin, "Cos": ir.Cos, "Tan": ir.Tan, "Asin": ir.Asin, "Acos": ir.Acos, "Atan": ir.Atan,
	} {
		all[twinName(name)] = each(op)
	}
	return all
}

func bitsInstructions() map[string]intrinsic {
	return map[string]intrinsic{
		"OnesCount32": direct(ir.BitCount), "Reverse32": direct(ir.BitReverse), "Mul32": (*compiler).wideProduct,
		"lowestBit": direct(ir.FindLowest), "highestBit": direct(ir.FindHighest),
	}
}

func mgl32Instructions() map[string]intrinsic {
	return map[string]intrinsic{
		".Add": each(ir.FAdd), ".Sub": each(ir.FSub), ".Mul": each(ir.FMul), ".Abs": each(ir.FAbs), ".Dot": (*compiler).dot,
		".Len": direct(ir.Length), ".Normalize": direct(ir.Normalize), ".Cross": direct(ir.Cross),
		"Abs": each(ir.FAbs), "sqrt": each(ir.Sqrt), "sin": each(ir.Sin), "cos": each(ir.Cos), "acos": each(ir.Acos),
	}
}
