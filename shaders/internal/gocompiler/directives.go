package gocompiler

import (
	"cmp"
	"go/ast"
	"go/constant"
	"go/parser"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"github.com/scoria/scoria/shaders/internal/gosource"
	"github.com/scoria/scoria/shaders/internal/ir"
)

const badGroupDirective = `this must be "//scoria:group" and one to three constants from 1 to 1024, with commas between them`

// defaultWorkgroupSize is for a kernel with no //scoria:group directive. Every device supports it.
const defaultWorkgroupSize = 128

var directive = regexp.MustCompile(`^//\s*scoria:(\w*)(.*)`)

// Workgroup returns the workgroup size of a kernel of the program's root package, and whether it has a barrier.
func Workgroup(program *gosource.Program, name string) (size [3]int, hasBarrier bool, err error) {
	r := newReachability(program)
	entry := program.Root.Pkg.Scope().Lookup(name)
	if !isShader(entry) {
		return size, false, errNoFunction(program.Root.Pkg.Path(), name)
	}
	size = r.groupSize(entry)
	err = r.err()
	r.reach(entry, entry.Pos()) // its diagnostics are ignored: the CPU can run what a GPU cannot
	for object := range r.reached {
		hasBarrier = hasBarrier || object.Name() == "Barrier" && object.Pkg().Path() == gosource.SL
	}
	return size, hasBarrier, err
}

// groupSize reads a line such as "//scoria:group tile, tile" above a kernel.
func (r *reachability) groupSize(entry types.Object) [3]int {
	size := [3]int{cmp.Or(r.program.GroupSize, defaultWorkgroupSize), 1, 1}
	doc := r.program.Package(entry).Decls[entry].(*ast.FuncDecl).Doc
	if doc == nil {
		return size
	}
	for _, line := range doc.List {
		words := directive.FindStringSubmatch(line.Text)
		if words == nil || words[1] != "group" {
			continue
		}
		sizes := r.evaluateSizes(entry.Pkg(), words[2], line.Pos())
		if len(sizes) == 0 || len(sizes) > len(size) || slices.Contains(sizes, 0) {
			r.errorAt(line.Pos(), badGroupDirective)
			continue
		}
		copy(size[:], sizes)
	}
	return size
}

// evaluateSizes evaluates a comma-separated list of constant expressions. One that is not a constant in range gives zero.
func (r *reachability) evaluateSizes(pkg *types.Package, list string, pos token.Pos) (sizes []int) {
	fset := token.NewFileSet()
	list, _, _ = strings.Cut(list, "//")
	parsed, err := parser.ParseExprFrom(fset, "", "f("+list+")", 0)
	if err != nil {
		return nil
	}
	call, _ := parsed.(*ast.CallExpr)
	if call == nil {
		return nil
	}
	for _, arg := range call.Args {
		info := &types.Info{Types: map[ast.Expr]types.TypeAndValue{}, Uses: map[*ast.Ident]types.Object{}}
		_ = types.CheckExpr(fset, pkg, token.NoPos, arg, info) // a failure leaves no value
		ast.Inspect(arg, func(n ast.Node) bool {
			if name, _ := n.(*ast.Ident); info.Uses[name] != nil {
				r.reach(info.Uses[name], pos)
			}
			return true
		})
		var extent int64
		if known := info.Types[arg].Value; known != nil && constant.ToInt(known).Kind() == constant.Int {
			extent, _ = constant.Int64Val(constant.ToInt(known))
		}
		if extent < 0 || extent > 1024 {
			extent = 0
		}
		sizes = append(sizes, int(extent))
	}
	return sizes
}

// allowsFloat64 reports a function with "//scoria:float64" above it.
func allowsFloat64(function *ast.FuncDecl) bool {
	return function.Doc != nil && slices.ContainsFunc(function.Doc.List, func(line *ast.Comment) bool {
		words := directive.FindStringSubmatch(line.Text)
		return words != nil && words[1] == "float64"
	})
}

// checkDirectives rejects unknown and misplaced directives, in the files that the shader uses.
func (r *reachability) checkDirectives() {
	for _, pkg := range r.program.Packages {
		for _, file := range pkg.Files {
			inFile := func(o types.Object) bool { return file.FileStart <= o.Pos() && o.Pos() < file.FileEnd }
			if pkg.Library || !slices.ContainsFunc(r.order, inFile) {
				continue
			}
			for _, group := range file.Comments {
				for _, line := range group.List {
					if words := directive.FindStringSubmatch(line.Text); words != nil {
						r.checkDirective(line.Pos(), words[1], documentedBy(pkg, file, group))
					}
				}
			}
		}
	}
}

// documentedBy returns the function that a comment stands directly above, or nil.
func documentedBy(pkg *gosource.Package, file *ast.File, comment *ast.CommentGroup) types.Object {
	for _, decl := range file.Decls {
		if function, _ := decl.(*ast.FuncDecl); function != nil && function.Doc == comment {
			return pkg.Defs[function.Name]
		}
	}
	return nil
}

func (r *reachability) checkDirective(pos token.Pos, name string, function types.Object) {
	switch {
	case name != "group" && name != "float64":
		r.errorAt(pos, "there is no //scoria:%s; there are //scoria:group and //scoria:float64", name)
	case function == nil:
		r.errorAt(pos, "this //scoria:%s is attached to no function; put it directly above one, with no blank line between", name)
	case name == "group" && !isKernel(function):
		r.errorAt(pos, "%s is not a kernel, so it has no workgroup; put //scoria:group above the %s that is dispatched",
			function.Name(), signatures[ir.Compute])
	}
}

// isKernel reports an entry point of the compute stage, or a wrapper that is one.
func isKernel(object types.Object) bool {
	if stage, taken := wrapperStages(object); taken != nil {
		return stage == ir.Compute
	}
	stage, isShader := StageOf(object)
	return isShader && stage == ir.Compute
}
