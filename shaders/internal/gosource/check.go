package gosource

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"path"
	"regexp"
	"runtime"
	"strconv"
	"strings"
)

// Sizes are the host's.
var Sizes = types.SizesFor("gc", runtime.GOARCH)

// A Package is type-checked source. It is not changed again, so goroutines can share it.
type Package struct {
	*types.Info
	Pkg   *types.Package
	Files []*ast.File
	// Library reports one of the packages that the compiler knows.
	Library bool
	Errors  []types.Error
	// Decls holds the *ast.FuncDecl, *ast.ValueSpec or *ast.TypeSpec of what is declared at the top level.
	Decls map[types.Object]ast.Node
	// Changes holds the variables that may change after their declaration.
	Changes map[*types.Var][]Change

	source  []File
	tokens  []*token.File
	imports map[string]*Package
}

// nextBase keeps the positions of all files apart, so that any can join a program's FileSet.
var nextBase = 1

func (l *loader) check(importPath string, files []File, constants map[string]float64) (*Package, error) {
	p := &Package{Library: isLibrary(importPath), source: files, imports: map[string]*Package{}}
	fset, err := p.parse(importPath)
	if err != nil {
		return nil, err
	}
	if err := p.setConstants(fset, constants); err != nil {
		return nil, err
	}
	for _, file := range p.Files {
		for _, spec := range file.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value)
			p.imports[imported], err = l.load(imported)
			if err != nil {
				return nil, err
			}
		}
	}
	size := 0
	for _, file := range p.tokens {
		size += file.Size()
	}
	p.Info = &types.Info{ // sized for dense code, since growing the maps costs a fifth of the time
		Types:      make(map[ast.Expr]types.TypeAndValue, size/4),
		Uses:       make(map[*ast.Ident]types.Object, size/10),
		Defs:       map[*ast.Ident]types.Object{},
		Selections: map[*ast.SelectorExpr]*types.Selection{},
		Instances:  map[*ast.Ident]types.Instance{},
	}
	config := types.Config{
		Importer:    importer(p.imports),
		Sizes:       Sizes,
		FakeImportC: true,
		Error: func(err error) {
			if typeError, ok := errors.AsType[types.Error](err); ok {
				p.Errors = append(p.Errors, typeError)
			}
		},
	}
	p.Pkg, _ = config.Check(importPath, fset, p.Files, p.Info) // config.Error collects the errors
	p.findDecls()
	p.findChanges()
	return p, nil
}

func (p *Package) parse(importPath string) (*token.FileSet, error) {
	fset := token.NewFileSet()
	mode := parser.SkipObjectResolution
	fset.AddFile("", nextBase, 0)
	if !p.Library {
		mode |= parser.ParseComments
	}
	var errs []error
	for _, f := range p.source {
		file, err := parser.ParseFile(fset, importPath+"/"+f.Name, f.Text, mode)
		if list, ok := errors.AsType[scanner.ErrorList](err); ok {
			for _, each := range list {
				errs = append(errs, each)
			}
		} else if strings.HasSuffix(file.Name.Name, "_test") == strings.HasSuffix(importPath, "_test") {
			p.Files = append(p.Files, file)
			p.tokens = append(p.tokens, fset.File(file.FileStart))
		}
	}
	nextBase = fset.Base()
	return fset, errors.Join(errs...)
}

type importer map[string]*Package

var (
	errHostOnly = errors.New("it holds no shader code")
	// pathAffixes are the parts of an import path that are seldom in the package's name.
	pathAffixes = regexp.MustCompile(`[/.]v\d+$|\bgo-|-go$`)
)

// Import returns an empty package with its error, which makes go/types quiet about the package's uses.
func (imports importer) Import(importPath string) (*types.Package, error) {
	if p := imports[importPath]; p != nil {
		return p.Pkg, nil
	}
	return types.NewPackage(importPath, path.Base(pathAffixes.ReplaceAllString(importPath, ""))), errHostOnly
}

func (p *Package) findDecls() {
	p.Decls = map[types.Object]ast.Node{}
	note := func(decl ast.Node, names ...*ast.Ident) {
		for _, name := range names {
			if object := p.Defs[name]; object != nil {
				p.Decls[object] = decl
			}
		}
	}
	for _, file := range p.Files {
		ast.Inspect(file, func(n ast.Node) bool {
			switch n := n.(type) {
			case *ast.File, *ast.GenDecl:
				return true
			case *ast.FuncDecl:
				note(n, n.Name)
			case *ast.ValueSpec:
				note(n, n.Names...)
			case *ast.TypeSpec:
				note(n, n.Name)
			}
			return false
		})
	}
}

// Text returns the source of a node.
func (p *Package) Text(n ast.Node) []byte {
	for _, file := range p.tokens {
		for _, f := range p.source {
			if start := int(n.Pos()) - file.Base(); start >= 0 && start < file.Size() && path.Base(file.Name()) == f.Name {
				return f.Text[start:max(file.Offset(n.End()), start)]
			}
		}
	}
	return nil
}
