package gocompiler_test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/scoria/scoria/internal/spirv"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/shaders/internal/gocompiler"
	"github.com/scoria/scoria/shaders/internal/gocompiler/internal/randomgo"
	"github.com/scoria/scoria/shaders/internal/gosource"
	"github.com/scoria/scoria/shaders/internal/ir"
	"github.com/scoria/scoria/shaders/internal/registry"
)

// loadText makes a program of one file, called a.go.
func loadText(text string) (*gosource.Program, error) {
	return gosource.Load("example.com/text", func(path string) (files []gosource.File, err error) {
		if path == "example.com/text" {
			return []gosource.File{{Name: "a.go", Text: []byte(text)}}, nil
		}
		for _, entry := range registry.Lookup(path) {
			names, _ := fs.Glob(entry.Files, "*.go")
			for _, name := range names {
				text, _ := fs.ReadFile(entry.Files, name)
				files = append(files, gosource.File{Name: name, Text: text})
			}
		}
		return files, nil
	}, nil)
}

func compile(program *gosource.Program, name string, stage ir.Stage, target spirv.Target) ([]uint32, error) {
	shader, err := gocompiler.Compile(program, name, stage, target)
	if err != nil {
		return nil, err
	}
	return shader.Emit(ir.Specialization{})
}

func compileText(text, name string, stage ir.Stage, target spirv.Target) ([]uint32, error) {
	program, err := loadText(text)
	if err != nil {
		return nil, err
	}
	return compile(program, name, stage, target)
}

// eachShader compiles every function that has a shader's signature.
func eachShader(program *gosource.Program, target spirv.Target, use func(code []uint32, err error)) {
	scope := program.Root.Pkg.Scope()
	for _, name := range scope.Names() {
		if stage, isShader := gocompiler.StageOf(scope.Lookup(name)); isShader {
			use(compile(program, name, stage, target))
		}
	}
}

// TestDiagnostics compiles files in which a comment such as /* ERROR no maps */ stands just before
// the code that is wrong. Those errors must be reported, at that line and column, and no others.
func TestDiagnostics(t *testing.T) {
	t.Parallel()
	mark := regexp.MustCompile(`/\* ERROR (.*?) \*/ ?`)
	for _, file := range Must(filepath.Glob("testdata/refused/*.go.txt"))(t) {
		t.Run(filepath.Base(file), func(t *testing.T) {
			text := string(Must(os.ReadFile(file))(t))
			var got []string
			eachShader(Must(loadText(text))(t), spirv.Target{}, func(_ []uint32, err error) {
				if err != nil {
					got = append(got, strings.Split(err.Error(), "\n")...)
				}
			})
			for i, line := range strings.Split(text, "\n") {
				for _, m := range mark.FindAllStringSubmatchIndex(line, -1) {
					at, says := fmt.Sprintf("a.go:%d:%d: ", i+1, m[1]+1), line[m[2]:m[3]]
					before := len(got)
					if got = slices.DeleteFunc(got, func(e string) bool { return strings.HasPrefix(e, at) && strings.Contains(e, says) }); len(got) == before {
						t.Errorf("no error at %sthat says %q", at, says)
					}
				}
			}
			if len(got) > 0 {
				t.Errorf("other errors:\n%s", strings.Join(got, "\n"))
			}
		})
	}
}

const header = "package text\n\nimport \"github.com/scoria/scoria/shaders/sl\"\n\ntype In struct{ X []uint32 }\n"

func TestBadEntryPointsAndDeepNestingAreErrors(t *testing.T) {
	t.Parallel()
	var cases strings.Builder
	for i := range 1200 {
		fmt.Fprintf(&cases, "case %d: a.X[0] = %[1]d\n", i)
	}
	for text, want := range map[string]string{
		"func K(t sl.Thread, a In) { switch t.X {\n" + cases.String() + "}}": "nest too deeply",
		"func K(t sl.Thread, a In) {\n\tx := (\n}":                           "a.go:8:1: expected operand",
		"func K(t sl.Thread) {}":                                             "K must be a func(sl.Thread, In)",
		"var K = 1":                                                          "has no function K",
	} {
		WantError(t, Err(compileText(header+text, "K", ir.Compute, spirv.Target{})), want)
	}
}

func TestExponentialInliningIsAnError(t *testing.T) {
	NeedFull(t)
	t.Parallel()
	var text strings.Builder
	for i := range 40 {
		fmt.Fprintf(&text, "func f%d(p *uint32) { f%d(p); f%[2]d(p) }\n", i, i+1)
	}
	text.WriteString("func f40(p *uint32) {}\nfunc K(t sl.Thread, a In) { f0(&a.X[0]) }")
	WantError(t, Err(compileText(header+text.String(), "K", ir.Compute, spirv.Target{})), "too large once its calls are inlined")
}

// FuzzCompiler looks for source that makes the compiler panic, or write what is not valid SPIR-V.
func FuzzCompiler(f *testing.F) {
	for _, file := range Must(filepath.Glob("testdata/refused/*.go.txt"))(f) {
		f.Add(string(Must(os.ReadFile(file))(f)))
	}
	for _, file := range Must(filepath.Glob("../../../samples/*/*.go"))(f) {
		f.Add(string(Must(os.ReadFile(file))(f)))
	}
	for seed := range 3 {
		f.Add(header + randomgo.Prelude + randomgo.Kernel(seed))
	}
	f.Fuzz(func(t *testing.T, text string) {
		program, err := loadText(text)
		if err != nil {
			return
		}
		eachShader(program, spirv.Target{Operands: len(text)%2 == 0, Loops: spirv.LoopPolicy(len(text) % 3)}, func(code []uint32, err error) {
			if errors.Is(err, gocompiler.ErrInternal) {
				t.Fatal(err)
			} else if err == nil {
				validate(t, code)
			}
		})
	})
}

func TestBoundsCheckElimination(t *testing.T) {
	t.Parallel()
	for body, want := range map[string]int{
		"if t.X >= len(a.X) { return }; a.X[t.X]++":                                                 0,
		"if i := t.X - 1; uint(i) < uint(len(a.X)) && i != 3 { a.X[i] /= max(uint32(i), 1) }":       0,
		"if i := t.X - 1; i < len(a.X) { a.X[i]++ }":                                                1,
		"if t.X <= len(a.X) { a.X[t.X]++ }":                                                         1,
		"if t.X < len(a.X) || t.Y > 0 { a.X[t.X]++ }":                                               1,
		"if t.X < len(a.X) { a.X[t.X]++ }; a.X[t.X]++":                                              1,
		"if i := t.X << 20; uint32(i) < uint32(len(a.X)) { a.X[i]++ }":                              1,
		"if i := uint(t.X); i < uint(len(a.X)) { i++; a.X[i]++ }":                                   1,
		"for range t.Y { if t.X >= len(a.X) { break } }; a.X[t.X]++":                                1,
		"if t.X >= len(a.X) { if t.Y > 0 { return } }; a.X[t.X]++":                                  1,
		"if i := int8(t.X); uint8(i) < 200 { var table [200]uint32; table[i]++; _ = table[0] + 1 }": 1,
	} {
		program := Must(loadText(header + "func K(t sl.Thread, a In) {" + body + "}"))(t)
		if got := Must(gocompiler.Compile(program, "K", ir.Compute, spirv.Target{}))(t).Sites.Panics; len(got) != want {
			t.Errorf("%s\nhas the checks %v, want %d", body, got, want)
		}
	}
}

func TestBarrierOrdersOnlyBuffersThatAreWrittenAndRead(t *testing.T) {
	t.Parallel()
	const opConstant, opControlBarrier, uniformMemory = 43, 224, 0x40
	for body, want := range map[string]bool{
		"a.X[t.X] = 1; t.Barrier()":             false, // though its check reads and writes the report
		"a.X[t.X] = 1; t.Barrier(); a.X[t.Y]++": true,
	} {
		program := Must(loadText(header + "func K(t sl.Thread, a In) {" + body + "}"))(t)
		module := Must(gocompiler.Compile(program, "K", ir.Compute, spirv.Target{}))(t).Module
		constants := map[uint32]uint32{}
		var semantics uint32
		for code := Must(module.Emit(ir.Specialization{}))(t)[5:]; len(code) > 0; code = code[code[0]>>16:] {
			switch code[0] & 0xffff {
			case opConstant:
				constants[code[2]] = code[3]
			case opControlBarrier:
				semantics = constants[code[3]]
			}
		}
		if semantics == 0 || (semantics&uniformMemory != 0) != want {
			t.Errorf("%s\nhas a barrier with the semantics %#x", body, semantics)
		}
	}
}
