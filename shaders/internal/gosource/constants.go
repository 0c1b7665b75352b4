package gosource

import (
	"errors"
	"fmt"
	"go/ast"
	"go/token"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
)

// byPackage groups constants by names such as "example.com/noise.octaves". A bare one is for each of the roots.
func byPackage(roots []string, constants map[string]float64) map[string]map[string]float64 {
	set := map[string]map[string]float64{}
	for name, value := range constants {
		paths := roots
		if dot := strings.LastIndex(name, "."); dot >= 0 {
			paths = []string{name[:dot]}
			name = name[dot+1:]
		}
		for _, path := range paths {
			if set[path] == nil {
				set[path] = map[string]float64{}
			}
			set[path][name] = value
		}
	}
	return set
}

// setConstants rewrites declarations before they are checked, so that array lengths and other constants follow.
func (p *Package) setConstants(fset *token.FileSet, constants map[string]float64) error {
	var errs []error
	for _, name := range slices.Sorted(maps.Keys(constants)) {
		specs, i := p.findConstant(name)
		switch value := constants[name]; {
		case specs == nil:
			errs = append(errs, fmt.Errorf("the shader's package declares no constant %s", name))
		case i >= len(specs[0].Values) || len(specs) > 1 && specs[1].Values == nil:
			errs = append(errs, fmt.Errorf("%v: constant %s cannot be set, because it shares its expression with others", fset.Position(specs[0].Pos()), name))
		case math.IsNaN(value) || math.IsInf(value, 0):
			errs = append(errs, fmt.Errorf("%v: constant %s cannot be %v", fset.Position(specs[0].Pos()), name, value))
		default:
			specs[0].Values[i] = replacement(specs[0].Values[i], value)
		}
	}
	return errors.Join(errs...)
}

// findConstant returns the constant's spec and those after it, and its place among the names.
func (p *Package) findConstant(name string) (specs []*ast.ValueSpec, index int) {
	for _, file := range p.Files {
		for _, decl := range file.Decls {
			group, _ := decl.(*ast.GenDecl)
			for i := 0; group != nil && group.Tok == token.CONST && i < len(group.Specs); i++ {
				spec := group.Specs[i].(*ast.ValueSpec)
				if at := slices.IndexFunc(spec.Names, func(n *ast.Ident) bool { return n.Name == name }); at >= 0 {
					specs = []*ast.ValueSpec{spec}
					index = at
				} else if specs != nil {
					specs = append(specs, spec)
				}
			}
			if specs != nil {
				return specs, index
			}
		}
	}
	return nil, 0
}

// replacement is true or false in place of either, and otherwise "value + 0*old", which has the type of old.
func replacement(old ast.Expr, value float64) ast.Expr {
	at := old.Pos()
	if word, _ := old.(*ast.Ident); word != nil && (word.Name == "true" || word.Name == "false") {
		return &ast.Ident{NamePos: at, Name: strconv.FormatBool(value != 0)}
	}
	number := func(x float64) ast.Expr {
		literal := &ast.BasicLit{ValuePos: at, Kind: token.FLOAT, Value: strconv.FormatFloat(math.Abs(x), 'f', -1, 64)}
		if x == math.Trunc(x) {
			literal.Kind = token.INT
		}
		if x < 0 {
			return &ast.UnaryExpr{OpPos: at, Op: token.SUB, X: literal}
		}
		return literal
	}
	return &ast.BinaryExpr{
		X:     number(value),
		OpPos: at,
		Op:    token.ADD,
		Y:     &ast.BinaryExpr{X: number(0), OpPos: at, Op: token.MUL, Y: old},
	}
}
