package gocompiler

import (
	"cmp"
	"fmt"
	"go/token"
	"go/types"
	"math"
	"slices"
	"strings"

	"github.com/scoria/scoria/internal/spirv"
	"github.com/scoria/scoria/shaders/internal/ir"
)

// Package math takes float64, so Go code widens its float32s for a call and narrows the result. Doubles are slow on most
// GPUs, and some have none. So each double is also worked out as a float32, for as long as that is right to a few ULP.
// A conversion to float32 takes that one, and the double is then dead code.

// A float32Form is a double's value as a float32.
type float32Form struct {
	value *ir.Value
	accuracy
}

// An accuracy says how far a single can be from its double.
type accuracy uint8

const (
	exact accuracy = iota
	// rounded is the nearest float32.
	rounded
	// approximate is within 2 ULP.
	approximate
	// resultOnly is good only as a result: it may have overflowed or vanished where the double has not, or have 4 ULP of error.
	resultOnly
)

func (s float32Form) isWithin(worst accuracy) bool { return s.value != nil && s.accuracy <= worst }

func (c *compiler) setFloat32Form(double, narrow *ir.Value, a accuracy) {
	if c.tableInit == nil { // a table has the host's values
		c.float32Forms[double] = float32Form{value: narrow, accuracy: a}
	}
}

func constantDouble(x *ir.Value) (f float64, isConstant bool) {
	bits, isConstant := x.Known()
	return math.Float64frombits(bits), isConstant && x.Type == ir.Double
}

// float32FormOf has a nil value if there is none.
func (c *compiler) float32FormOf(x *ir.Value) float32Form {
	f, isConstant := constantDouble(x)
	if !isConstant {
		return c.float32Forms[x]
	}
	const leastNormal = 0x1p-126
	narrow := float32Form{value: ir.FloatConst(float32(f)), accuracy: rounded}
	switch size := math.Abs(f); {
	case size != 0 && size < leastNormal || size > math.MaxFloat32:
		narrow.accuracy = resultOnly
	case float64(float32(f)) == f:
		narrow.accuracy = exact
	}
	return narrow
}

// doubleInput passes a float64 in both sizes, and the shader takes those that it needs.
func (c *compiler) doubleInput(name string, s *shaderType) value {
	defer c.enter(c.frame)()
	c.pos = token.NoPos // a warning names the code that uses it
	double := c.rvalue(c.uniform(name, s))
	c.setFloat32Form(double.ssa, c.ssaOf(c.uniform(name+spirv.Float32Suffix, float32Type)), resultOnly)
	return double
}

func (c *compiler) negate(x *ir.Value) *ir.Value {
	negated := c.b.Op(ir.FNegate, x.Type, x)
	if narrow := c.float32FormOf(x); narrow.value != nil {
		c.setFloat32Form(negated, c.negate(narrow.value), narrow.accuracy)
	}
	return negated
}

// floatArithmetic narrows a sum only of exact operands, since cancellation would magnify any error.
func (c *compiler) floatArithmetic(op ir.Op, x, y *ir.Value) *ir.Value {
	result := c.floatInstruction(op, x, y)
	p := c.float32FormOf(x)
	q := c.float32FormOf(y)
	if divisor, isConstant := constantDouble(y); op == ir.FDiv && isConstant { // a GPU multiplies more exactly than it divides
		op = ir.FMul
		q = c.float32FormOf(ir.RealConst(ir.Double, 1/divisor))
	}
	worst := map[ir.Op]accuracy{ir.FMul: approximate, ir.FDiv: rounded}[op]
	if p.isWithin(worst) && q.isWithin(worst) && min(p.accuracy, q.accuracy) <= rounded {
		c.setFloat32Form(result, c.b.Op(op, ir.Float, p.value, q.value), resultOnly)
	}
	return result
}

// floatInstruction hides a constant factor of zero from lavapipe, which would make 0 of Inf*0 and NaN*0.
func (c *compiler) floatInstruction(op ir.Op, x, y *ir.Value) *ir.Value {
	switch {
	case op != ir.FMul || !c.target.Lavapipe:
	case x.Is(0):
		x = c.b.Op(ir.FSub, y.Type, y, y)
	case y.Is(0):
		y = c.b.Op(ir.FSub, x.Type, x, x)
	}
	return c.b.Op(op, x.Type, x, y)
}

// compareFloats takes FEqual, FLess or FLessOrEqual.
func (c *compiler) compareFloats(op ir.Op, x, y *ir.Value) *ir.Value {
	p := c.float32FormOf(x)
	q := c.float32FormOf(y)
	left, leftIsConstant := constantDouble(x)
	right, rightIsConstant := constantDouble(y)
	switch {
	case p.isWithin(exact) && q.isWithin(exact):
		return c.b.Op(op, ir.Bool, p.value, q.value)
	// No float32 equals a constant that had to be rounded, so all that counts is which way it went.
	case p.isWithin(exact) && rightIsConstant && q.isWithin(rounded):
		return c.compareWithRounded(op, p.value, q.value, float64(float32(right)) < right)
	case q.isWithin(exact) && leftIsConstant && p.isWithin(rounded):
		return c.compareWithRounded(op, p.value, q.value, float64(float32(left)) > left)
	}
	return c.b.Op(op, ir.Bool, x, y)
}

func (c *compiler) compareWithRounded(op ir.Op, x, y *ir.Value, equalIsLess bool) *ir.Value {
	switch {
	case op == ir.FEqual:
		return ir.False
	case equalIsLess:
		return c.b.Op(ir.FLessOrEqual, ir.Bool, x, y)
	}
	return c.b.Op(ir.FLess, ir.Bool, x, y)
}

// A narrowingRule says which singles a function of package math can take in its float32 twin, and how good its result then is at best.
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

func float32Name(name string) string { return strings.ToLower(name[:1]) + name[1:] + "32" }

// takesDoubles reports an exported function of package math that takes or returns a float64.
func takesDoubles(f *types.Func) bool {
	if f.Pkg() == nil || f.Pkg().Path() != "math" || !f.Exported() {
		return false
	}
	variables := slices.AppendSeq(slices.Collect(f.Signature().Params().Variables()), f.Signature().Results().Variables())
	return slices.ContainsFunc(variables, func(v *types.Var) bool { return v.Type() == types.Typ[types.Float64] })
}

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

// powWithConstant is for a call of Pow that a constant makes cheaper, or that could not narrow with its constant rounded.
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
		return withFloat32("powOfSum32", narrowX.value, narrowY.value, ir.RealConst(ir.Float, exponent-float64(float32(exponent)))), true
	case baseIsConstant && base > 0 && base != 1 && narrowY.isWithin(exact):
		logarithm := math.Log(base) * math.Log2E
		high := math.Float32frombits(math.Float32bits(float32(logarithm)) &^ 0xfff)
		return withFloat32("powOfConstant32", narrowY.value, ir.FloatConst(high), ir.RealConst(ir.Float, logarithm-float64(high))), true
	}
	return value{}, false
}

// integerPower multiplies repeated squares, as the host does.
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

func (c *compiler) callLibrary(f *types.Func, args []value) value {
	if compile := intrinsicFor(f); compile != nil {
		return compile(c, call{args: args, result: c.typeIn(nil, f.Signature().Results().At(0).Type())})
	}
	return c.callIfUsed(f, args)
}

// pairResults gives each double among a call's results the twin's as its single, and takes the twin's for the rest.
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

// origin is for the builder. It has no place for the inside of a library's function, whose call stands for it.
func (c *compiler) origin() token.Pos {
	if c.frame.isOutlined && c.frame.pkg.Library {
		return token.NoPos
	}
	at := c.userPos()
	if c.frame.allowsFloat64 {
		c.float64Allowed[at] = true
	}
	return at
}

// checkDoubles takes the places whose doubles have survived. It refuses them if the device has none, and returns a warning of those that are not meant.
func (c *compiler) checkDoubles(origins []token.Pos) (warning string) {
	const remedy = "write float32, as in x := float32(0.5)"
	if len(origins) > 0 && c.target.NoFloat64 {
		c.errorAt(origins[0], "this computes in float64, which the device lacks; %s", remedy)
		return ""
	}
	origins = slices.DeleteFunc(origins, func(at token.Pos) bool { return c.float64Allowed[at] })
	if len(origins) == 0 {
		return ""
	}
	slices.SortStableFunc(origins, cmp.Compare)
	var lines []string
	for _, at := range origins {
		lines = append(lines, c.program.Line(at))
	}
	lines = slices.Compact(lines)
	warning = fmt.Sprintf("%s: this computes in float64, which is up to 64 times slower than float32 on many GPUs, and missing on Apple's and some of Intel's; "+
		"%s, or put //scoria:float64 above the function if it is meant", lines[0], remedy)
	const maxListed = 8
	if len(lines) > 1 {
		warning += "; so does " + strings.Join(lines[1:min(len(lines), maxListed)], ", ")
	}
	return warning
}
