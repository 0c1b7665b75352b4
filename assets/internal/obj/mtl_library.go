package obj

import (
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets/internal/loader"
	"github.com/scoria/scoria/assets/internal/model"
	"github.com/scoria/scoria/assets/internal/quote"
)

// An mtlLibrary holds the materials of all of a model's MTL files.
type mtlLibrary struct {
	loader    *loader.Loader
	materials []*model.Material
	// folded is keyed by the name in lower case. Of two materials with one name, the first counts.
	named, folded map[string]*model.Material
	grey, white   *model.Material
	// incomplete is set once a file is reported missing, which explains the missing materials too.
	incomplete bool
}

// An mtlEntry is a material as its file gives it.
type mtlEntry struct {
	*mtlMaterial
	file string
}

func loadLibraries(l *loader.Loader, objName string, references []nameRef) (*mtlLibrary, error) {
	library := &mtlLibrary{
		loader: l,
		named:  map[string]*model.Material{},
		folded: map[string]*model.Material{},
		grey:   defaultMaterial(0.8),
		white:  defaultMaterial(1),
	}
	entries, err := library.read(objName, references)
	if err != nil {
		return nil, err
	}
	textures, err := loadTextures(l, objName, entries)
	if err != nil {
		return nil, err
	}
	for i, entry := range entries {
		m, err := textures.material(entry.mtlMaterial, textures.byEntry[i])
		if err != nil {
			return nil, fmt.Errorf("%s: material %q: %w", quote.Name(entry.file), entry.name, err)
		}
		library.materials = append(library.materials, m)
	}
	for i := len(entries) - 1; i >= 0; i-- {
		m := library.materials[i]
		library.named[m.Name] = m
		library.folded[strings.ToLower(m.Name)] = m
	}
	return library, nil
}

func (b *mtlLibrary) read(objName string, references []nameRef) (entries []mtlEntry, _ error) {
	tried := map[string]bool{}
	loaded := map[string]bool{}
	for _, reference := range references {
		for _, written := range libraryNames(reference.name) {
			if tried[written] {
				continue
			}
			tried[written] = true
			name, err := locateNear(b.loader, written, objName)
			if loaded[name] {
				continue
			}
			var data []byte
			if err == nil {
				loaded[name] = true
				data, err = b.loader.Read(name)
			}
			if errors.Is(err, loader.ErrLimit) {
				return nil, fmt.Errorf("%s: %w", reference.location, err)
			}
			if err != nil {
				b.incomplete = true
				b.loader.Warn("%s: default materials replace a library: %v", reference.location, err)
				continue
			}
			materials, err := parseMTL(quote.Name(name), data, b.loader)
			if err != nil {
				return nil, err
			}
			for _, m := range materials {
				entries = append(entries, mtlEntry{mtlMaterial: m, file: name})
			}
		}
	}
	return entries, nil
}

// libraryNames splits what follows mtllib. A space may be part of a name, so it ends one only after ".mtl".
func libraryNames(text string) (names []string) {
	start := 0
	text = strings.ReplaceAll(text, `"`, "")
	for end := 1; end <= len(text); end++ {
		if end == len(text) || text[end] <= ' ' && strings.EqualFold(text[max(end-4, 0):end], ".mtl") {
			if name := strings.TrimSpace(text[start:end]); name != "" {
				names = append(names, name)
			}
			start = end
		}
	}
	return names
}

// locateNear resolves a reference relative to each of the files in turn. Exporters write paths of the artist's
// machine, so it goes on to try the path's last folder and name, and then the name alone.
func locateNear(l *loader.Loader, reference string, files ...string) (_ string, first error) {
	folder, base := path.Split(strings.ReplaceAll(reference, `\`, "/"))
	tries := []string{reference}
	if folder != "" {
		tries = append(tries, path.Base(folder)+"/"+base, base)
	}
	for _, try := range tries {
		for _, from := range files {
			name, err := l.Locate(from, try)
			if err == nil {
				return name, nil
			}
			if first == nil {
				first = err
			}
		}
	}
	return "", first
}

// find returns the material that a part names, or else one that lets its vertex colours show.
func (b *mtlLibrary) find(reference nameRef, colored bool) *model.Material {
	name := reference.name
	m, known := b.named[name]
	if !known && name != "" {
		m = b.folded[strings.ToLower(name)]
		b.named[name] = m
		// Blender writes these names for no material.
		if m == nil && !b.incomplete && name != "(null)" && name != "None" {
			b.loader.Warn("%s: no library has the material %q, so a default one is used", reference.location, name)
		}
	}
	switch {
	case m != nil:
		return m
	case colored:
		return b.white
	}
	return b.grey
}

func defaultMaterial(grey float32) *model.Material {
	return &model.Material{
		Color:             mgl32.Vec4{grey, grey, grey, 1},
		Roughness:         1,
		NormalScale:       1,
		OcclusionStrength: 1,
		Cutoff:            0.5,
		DoubleSided:       true,
	}
}
