package inputs

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"

	"github.com/scoria/scoria/internal/spirv"
)

// A mismatch is a difference between the Go struct and the shader, at an identifier of the shader.
type mismatch struct {
	identifier string
	// stage is set where the caller of Locate cannot know it.
	stage *spirv.Shader
	error
}

func (m *mismatch) Unwrap() error { return m.error }

func mismatchf(identifier, format string, args ...any) error {
	return &mismatch{identifier: identifier, error: fmt.Errorf(format, args...)}
}

// Locate puts file:line before an error of this package, in the given stage unless the error knows its own.
func Locate(stage spirv.Shader, err error) error {
	var identifier string
	if m, ok := errors.AsType[*mismatch](err); ok {
		identifier = m.identifier
		stage = *cmp.Or(m.stage, &stage)
	}
	return fmt.Errorf("%s: %w", stage.Position(identifier), err)
}

// errOffset marks a mismatch of offsets, and adds no text.
var errOffset = errors.New("")

// withHint adds the fix for a mismatch of offsets, which depends on the shader's language.
func withHint(stage spirv.Shader, err error) error {
	switch {
	case !errors.Is(err, errOffset):
		return err
	case stage.IsGo():
		return fmt.Errorf("%w; the running program has another form of the type, so build it again", err)
	}
	return fmt.Errorf("%w; declare the buffer with layout(scalar), which packs as Go does", err)
}

func typeMismatch(g goValue, s shaderValue) error {
	return mismatchf(s.name, "%s is %v in Go, but %s in the shader", g.path, g.typ, s.typ.Name)
}

func missingField(t reflect.Type, name, what string) error {
	if name == "" {
		return mismatchf("", "a %s of the shader has no name to match with %v; compile it without stripping names", what, t)
	}
	return mismatchf(name, "%v has no field %s for the shader's %s %s", t, goName(name), what, name)
}
