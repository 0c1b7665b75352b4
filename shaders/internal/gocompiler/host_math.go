package gocompiler

import (
	"go/types"
	"math"
	"reflect"
	"runtime"
	"strings"
)

// hostMath holds the host's inexact math functions by name. Constant evaluation calls them, so that a table matches the host's bit for bit.
var hostMath = func() map[string]reflect.Value {
	all := map[string]reflect.Value{}
	add := func(functions ...reflect.Value) {
		for _, f := range functions {
			all[strings.TrimPrefix(runtime.FuncForPC(f.Pointer()).Name(), "math.")] = f
		}
	}
	for _, f := range []func(float64) float64{
		math.Acos, math.Acosh, math.Asin, math.Asinh, math.Atan, math.Atanh, math.Cbrt, math.Cos,
		math.Cosh, math.Erf, math.Erfc, math.Exp, math.Exp2, math.Expm1, math.Gamma, math.Log,
		math.Log10, math.Log1p, math.Log2, math.Sin, math.Sinh, math.Sqrt, math.Tan, math.Tanh,
	} {
		add(reflect.ValueOf(f))
	}
	for _, f := range []func(x, y float64) float64{math.Atan2, math.Hypot, math.Mod, math.Pow, math.Remainder} {
		add(reflect.ValueOf(f))
	}
	add(reflect.ValueOf(math.Sincos), reflect.ValueOf(math.Lgamma), reflect.ValueOf(math.Pow10), reflect.ValueOf(math.FMA))
	return all
}()

// callHostMath compiles a call to package math in a table's initializer. Exact functions use the library's own code.
func (c *compiler) callHostMath(f *types.Func, args []value) value {
	host, isInexact := hostMath[f.Name()]
	if !isInexact {
		return c.callLibrary(f, args)
	}
	resultTypes := c.typesOf(nil, f.Signature().Results())
	evaluate := func(operands []uint64) []uint64 { return callWithBits(host, operands) }
	returned := c.b.CallHost(c.packedType(resultTypes), evaluate, c.ssaArgs(args)...)
	return c.unpackResults(returned, resultTypes)
}

// callWithBits calls a function of float64s and ints, with its arguments and results as bit patterns.
func callWithBits(f reflect.Value, operands []uint64) (resultBits []uint64) {
	args := make([]reflect.Value, len(operands))
	for i, bits := range operands {
		args[i] = reflect.ValueOf(math.Float64frombits(bits))
		if f.Type().In(i).Kind() == reflect.Int {
			args[i] = reflect.ValueOf(int(bits))
		}
	}
	for _, result := range f.Call(args) {
		if result.CanInt() {
			resultBits = append(resultBits, uint64(result.Int()))
		} else {
			resultBits = append(resultBits, math.Float64bits(result.Float()))
		}
	}
	return resultBits
}
