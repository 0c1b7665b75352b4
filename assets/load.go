package assets

import (
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/scoria/scoria/assets/internal/gltf"
	"github.com/scoria/scoria/assets/internal/quote"
)

// LoadModel reads a glTF, GLB or OBJ file, told apart by content, and the files that it refers to.
// It reads nothing outside fsys. Its parts may share slices, so copy one before changing it.
func LoadModel(fsys fs.FS, name string, limits Limits) (*Model, error) {
	l := newLoading(fsys, limits)
	data, err := l.read(name)
	if err != nil {
		return nil, fmt.Errorf("model: %w", err)
	}
	var model *Model
	switch extension := strings.ToLower(path.Ext(name)); {
	case gltf.Is(data):
		model, err = l.loadGLTF(name, data)
	case extension == ".obj" || startsLikeOBJ(data):
		model, err = l.loadOBJ(name, data)
	case extension == ".gltf" || extension == ".glb":
		model, err = l.loadGLTF(name, data)
	default:
		err = fmt.Errorf("%s is not a glTF, GLB or OBJ model; export it as one of those", quote.Name(name))
	}
	if err != nil {
		return nil, err
	}
	// Work done in parallel warns in any order.
	slices.Sort(l.warnings)
	model.Warnings = slices.Compact(l.warnings)
	model.ByteLimit = limits.Bytes
	return model, nil
}

func startsLikeOBJ(data []byte) bool {
	statement := regexp.MustCompile(`(?m)^\x{feff}?[ \t]*(v[ \t]+[-+.0-9]|mtllib[ \t])`)
	return statement.Match(data[:min(len(data), 64<<10)])
}
