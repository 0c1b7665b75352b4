package gocompiler

import (
	"go/types"
	"math"
	"slices"
	"strings"

	"github.com/scoria/scoria/shaders/internal/ir"
)

// A narrowingRule is for a function of package math that has a float32 version, such as sin32 for Sin. It gives
// the worst accuracy that the version takes in its arguments, and the best that it gives in its result.
type narrowingRule struct{ takes, gives accuracy }

var narrowingRules = func() map[string]narrowingRule {
	all := map[string]narrowingRule{}
	for rule, names := range map[narrowingRule]string{
		{takes: resultOnly, gives: exact}:    "Abs Min Max Copysign",
		{takes: exact, gives: exact}:         "Floor Ceil Trunc Round RoundToEven Mod Remainder Modf Frexp Logb Ilogb Inf NaN IsNaN IsInf Signbit",
		{takes: rounded, gives: rounded}:     "Sqrt",
		{takes: rounded, gives: approximate}: "Cbrt Atan Atan2 Tanh Asinh Erf",
		{takes: exact, gives: approximate}:   "Sin Cos Sincos Tan Asin Acos Log Log2 Log10 Log1p Acosh Atanh",
		{takes: rounded, gives: resultOnly}:  "Hypot Ldexp",
		{takes: exact, gives: resultOnly}:    "Exp Exp2 Expm1 Pow Pow10 Sinh Cosh Dim FMA Erfc",
	} {
		for name := range strings.FieldsSeq(names) {
			all[name] = rule
		}
	}
	return all
}()

// float32Name returns the name of a math function's float32 version.
func float32Name(name string) string { return strings.ToLower(name[:1]) + name[1:] + "32" }

// takesDoubles reports an exported function of package math that takes or returns a float64.
func takesDoubles(f *types.Func) bool {
	if f.Pkg() == nil || f.Pkg().Path() != "math" || !f.Exported() {
		return false
	}
	variables := slices.Collect(f.Signature().Params().Variables())
	variables = slices.AppendSeq(variables, f.Signature().Results().Variables())
	return slices.ContainsFunc(variables, func(v *types.Var) bool { return v.Type() == types.Typ[types.Float64] })
}

// callMath calls a function of package math in float64, and in float32 too if its narrowingRule allows.
func (c *compiler) callMath(declared *types.Func, call call) value {
	f := c.mathFunction(declared.Name())
	if c.tableInit != nil {
		return c.callHostMath(f, call.args)
	}
	if f.Name() == "Pow" {
		if power, handled := c.powWithConstant(f, call); handled {
			return power
		}
	}
	double := c.callLibrary(f, call.args)
	rule, narrows := narrowingRules[f.Name()]
	if !narrows {
		return double
	}
	narrowed := c.mathFunction(float32Name(f.Name()))
	args := slices.Clone(call.args)
	for i, arg := range args {
		if arg.irType != ir.Double {
			continue
		}
		narrow := c.float32FormOf(c.ssaOf(arg))
		if !narrow.isWithin(rule.takes) {
			return double
		}
		args[i] = ssaValue(float32Type, narrow.value)
		rule.gives = max(rule.gives, narrow.accuracy)
	}
	return c.pairResults(double, c.callLibrary(narrowed, args), rule.gives)
}

// powWithConstant specialises Pow for a constant exponent or base. That is cheaper, or else lets the call be demoted
// although the constant is not a float32: it is then split into the sum of two.
func (c *compiler) powWithConstant(pow *types.Func, call call) (power value, handled bool) {
	x, y := c.ssaOf(call.args[0]), c.ssaOf(call.args[1])
	narrowX := c.float32FormOf(x)
	narrowY := c.float32FormOf(y)
	base, baseIsConstant := constantDouble(x)
	exponent, exponentIsConstant := constantDouble(y)
	withFloat32 := func(name string, operands ...*ir.Value) value {
		args := make([]value, len(operands))
		for i, operand := range operands {
			args[i] = ssaValue(float32Type, operand)
		}
		return c.pairResults(c.callLibrary(pow, call.args), c.callLibrary(c.mathFunction(name), args), resultOnly)
	}
	const maxFactors = 5 // which round by less than 4 ULP together
	switch {
	case exponentIsConstant && exponent >= 2 && exponent <= maxFactors && exponent == math.Trunc(exponent):
		double := c.integerPower(x, int(exponent))
		if narrowX.isWithin(exact) {
			c.setFloat32Form(double, c.integerPower(narrowX.value, int(exponent)), resultOnly)
		}
		return ssaValue(call.args[0].shaderType, double), true
	case exponentIsConstant && exponent == 0.5 && narrowX.isWithin(exact):
		return withFloat32("powHalf32", narrowX.value), true
	case exponentIsConstant && narrowY.accuracy == rounded && narrowX.isWithin(exact):
		remainder := ir.RealConst(ir.Float, exponent-float64(float32(exponent)))
		return withFloat32("powOfSum32", narrowX.value, narrowY.value, remainder), true
	case baseIsConstant && base > 0 && base != 1 && narrowY.isWithin(exact):
		logarithm := math.Log(base) * math.Log2E
		high := math.Float32frombits(math.Float32bits(float32(logarithm)) &^ 0xfff) // the leading 12 bits
		low := ir.RealConst(ir.Float, logarithm-float64(high))
		return withFloat32("powOfConstant32", narrowY.value, ir.FloatConst(high), low), true
	}
	return value{}, false
}

// integerPower is exponentiation by squaring, which rounds as the host's math.Pow does.
func (c *compiler) integerPower(x *ir.Value, n int) *ir.Value {
	if n == 1 {
		x.Round()
		return x
	}
	power := c.integerPower(c.b.Op(ir.FMul, x.Type, x, x), n/2)
	if n%2 == 1 {
		power = c.b.Op(ir.FMul, x.Type, x, power)
		power.Round()
	}
	return power
}

// callLibrary calls a pure function of the library, which may be an intrinsic.
func (c *compiler) callLibrary(f *types.Func, args []value) value {
	if compile := intrinsicFor(f); compile != nil {
		result := c.typeIn(nil, f.Signature().Results().At(0).Type())
		return compile(c, call{args: args, result: result})
	}
	return c.callIfUsed(f, args)
}

// pairResults joins the results of a function and of its float32 version. Each double gets a float32 form, and
// any other result is taken from the float32 version.
func (c *compiler) pairResults(double, narrowed value, a accuracy) value {
	switch {
	case double.kind == tuple:
		for i := range double.parts {
			double.parts[i] = c.pairResults(double.parts[i], narrowed.parts[i], a)
		}
	case double.irType == ir.Double:
		c.setFloat32Form(double.ssa, narrowed.ssa, a)
	default:
		return narrowed
	}
	return double
}
