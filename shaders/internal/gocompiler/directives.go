package gocompiler

import (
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

// A kernel's workgroup has this many threads unless it says otherwise. Every device allows it.
const defaultWorkgroupSize = 128

var directive = regexp.MustCompile(`^//\s*scoria:(\w*)(.*)`)

// Workgroup returns the workgroup size of a kernel of the program's root package, and whether it has a barrier.
func Workgroup(program *gosource.Program, name string) (size [3]int, hasBarrier bool, err error) {
	s := newReachability(program)
	entry := program.Root.Pkg.Scope().Lookup(name)
	if !isShader(entry) {
		return size, false, errNoFunction(program, name)
	}
	size = s.groupSize(entry)
	err = s.err()
	s.reach(entry, entry.Pos()) // whose problems are only a GPU's
	for object := range s.reached {
		hasBarrier = hasBarrier || object.Name() == "Barrier" && object.Pkg().Path() == gosource.SL
	}
	return size, hasBarrier, err
}

// groupSize reads a line such as "//scoria:group tile, tile" above a kernel.
func (s *reachability) groupSize(entry types.Object) [3]int {
	size := [3]int{defaultWorkgroupSize, 1, 1}
	doc := s.program.Root.Decls[entry].(*ast.FuncDecl).Doc
	for i := 0; doc != nil && i < len(doc.List); i++ {
		words := directive.FindStringSubmatch(doc.List[i].Text)
		if words == nil || words[1] != "group" {
			continue
		}
		sizes := s.evaluateSizes(words[2], doc.List[i].Pos())
		if len(sizes) == 0 || len(sizes) > len(size) || slices.Contains(sizes, 0) {
			s.errorAt(doc.List[i].Pos(), badGroupDirective)
			continue
		}
		copy(size[:], sizes)
	}
	return size
}

// evaluateSizes gives zero for what is not a constant in range.
func (s *reachability) evaluateSizes(list string, at token.Pos) (sizes []int) {
	fset := token.NewFileSet()
	list, _, _ = strings.Cut(list, "//")
	parsed, err := parser.ParseExprFrom(fset, "", "f("+list+")", 0)
	if err != nil {
		return nil
	}
	call, _ := parsed.(*ast.CallExpr)
	for i := 0; call != nil && i < len(call.Args); i++ {
		info := &types.Info{Types: map[ast.Expr]types.TypeAndValue{}, Uses: map[*ast.Ident]types.Object{}}
		_ = types.CheckExpr(fset, s.program.Root.Pkg, token.NoPos, call.Args[i], info) // a failure leaves no value
		ast.Inspect(call.Args[i], func(n ast.Node) bool {
			if name, _ := n.(*ast.Ident); info.Uses[name] != nil {
				s.reach(info.Uses[name], at)
			}
			return true
		})
		var extent int64
		if known := info.Types[call.Args[i]].Value; known != nil && constant.ToInt(known).Kind() == constant.Int {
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

// checkDirectives refuses those that would do nothing, in the files that the shader is made from.
func (s *reachability) checkDirectives() {
	for _, pkg := range s.program.Packages {
		for _, file := range pkg.Files {
			inFile := func(o types.Object) bool { return file.FileStart <= o.Pos() && o.Pos() < file.FileEnd }
			if pkg.Library || !slices.ContainsFunc(s.order, inFile) {
				continue
			}
			for _, group := range file.Comments {
				for _, line := range group.List {
					if words := directive.FindStringSubmatch(line.Text); words != nil {
						s.checkDirective(line.Pos(), words[1], documentedBy(pkg, file, group))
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

func (s *reachability) checkDirective(at token.Pos, name string, function types.Object) {
	stage, isShader := StageOf(function)
	switch {
	case name != "group" && name != "float64":
		s.errorAt(at, "there is no //scoria:%s; there are //scoria:group and //scoria:float64", name)
	case function == nil:
		s.errorAt(at, "this //scoria:%s is attached to no function; put it directly above one, with no blank line between", name)
	case name == "group" && (!isShader || stage != ir.Compute):
		s.errorAt(at, "%s is not a kernel, so it has no workgroup; put //scoria:group above the %s that is dispatched", function.Name(), signatures[ir.Compute])
	}
}
