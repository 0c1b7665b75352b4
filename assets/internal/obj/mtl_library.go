package obj

import (
	"errors"
	"fmt"
	"path"
	"slices"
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
	// misencoded is a library that has a name which is not UTF-8, if any does.
	misencoded string
}

// An mtlEntry is a material as its file gives it.
type mtlEntry struct {
	*mtlMaterial
	file string
}

func loadLibraries(l *loader.Loader, objName string, file *objFile) (*mtlLibrary, error) {
	library := &mtlLibrary{
		loader: l,
		named:  map[string]*model.Material{},
		folded: map[string]*model.Material{},
		grey:   defaultMaterial(0.8),
		white:  defaultMaterial(1),
	}
	entries, err := library.read(locateLibraries(l, objName, file))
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
		if loader.IsMisencoded(m.Name) { // folding would make all such names alike
			library.misencoded = entries[i].file
		} else {
			library.folded[strings.ToLower(m.Name)] = m
		}
	}
	return library, nil
}

// A libraryFile is an MTL file, and the location of the statement that names it.
type libraryFile struct {
	name, location string
	err            error
}

// locateLibraries lists each library once. A model that was renamed along with its
// library still has the old name in it, so the model's own name stands in for a missing one.
func locateLibraries(l *loader.Loader, objName string, file *objFile) (files []libraryFile) {
	locate := func(written string) (string, error) {
		return l.Locate(loader.Reference{Spellings: []string{written}, From: []string{objName}})
	}
	tried, listed := map[string]bool{}, map[string]bool{}
	for _, reference := range file.libraries {
		for _, written := range libraryNames(reference.name) {
			if tried[written] {
				continue
			}
			tried[written] = true
			name, err := locate(written)
			if err != nil || !listed[name] {
				listed[name] = true
				files = append(files, libraryFile{name: name, location: reference.location, err: err})
			}
		}
	}
	missing := slices.IndexFunc(files, func(f libraryFile) bool { return f.err != nil })
	isUnnamed := len(files) == 0 && file.namesMaterials
	if missing < 0 && !isUnnamed {
		return files
	}
	own, err := locate(strings.TrimSuffix(path.Base(objName), path.Ext(objName)) + ".mtl")
	switch {
	case err != nil || listed[own]:
	case isUnnamed:
		files = append(files, libraryFile{name: own, location: quote.Name(objName)})
	default:
		files[missing] = libraryFile{name: own, location: files[missing].location}
	}
	return files
}

func (f libraryFile) parse(l *loader.Loader) ([]*mtlMaterial, error) {
	if f.err != nil {
		return nil, f.err
	}
	data, err := l.Read(f.name)
	if err != nil {
		return nil, err
	}
	return parseMTL(quote.Name(f.name), data, l)
}

func (b *mtlLibrary) read(files []libraryFile) (entries []mtlEntry, _ error) {
	for _, file := range files {
		materials, err := file.parse(b.loader)
		if errors.Is(err, loader.ErrLimit) {
			return nil, fmt.Errorf("%s: %w", file.location, err)
		}
		if err != nil {
			b.incomplete = true
			b.loader.Warn("%s: default materials replace a library: %v", file.location, err)
			continue
		}
		for _, m := range materials {
			entries = append(entries, mtlEntry{mtlMaterial: m, file: file.name})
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

// find returns the material that a part names, or else one that lets its vertex colours show.
func (b *mtlLibrary) find(reference nameRef, colored bool) *model.Material {
	name := reference.name
	m, known := b.named[name]
	if !known && name != "" {
		m = b.folded[strings.ToLower(name)]
		b.named[name] = m
		// Blender writes these names for no material.
		if m == nil && !b.incomplete && name != "(null)" && name != "None" {
			b.loader.Warn("%s: no library has the material %q, so a default one is used%s", reference.location, name, b.encodingHint(name))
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

// encodingHint explains a missing material whose name the model and its library may spell in different code pages.
func (b *mtlLibrary) encodingHint(name string) string {
	switch {
	case loader.IsMisencoded(name):
		return "; this file is not UTF-8, so save it as UTF-8"
	case b.misencoded != "":
		return "; " + quote.Name(b.misencoded) + " is not UTF-8, so save it as UTF-8"
	}
	return ""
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
