package assets

import (
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets/internal/quote"
	"github.com/scoria/scoria/assets/internal/wavefront"
)

// An mtlLibrary is the materials of all of a model's MTL files.
type mtlLibrary struct {
	l         *loading
	materials []*Material
	// folded is by name in lower case. Of two materials with one name, the first counts.
	named, folded map[string]*Material
	grey, white   *Material
	// incomplete is set once a file is reported missing, which explains the missing materials too.
	incomplete bool
}

// An mtlEntry is a material as its file gives it.
type mtlEntry struct {
	*wavefront.Material
	file string
}

func (l *loading) loadMTLs(model string, references []wavefront.Reference) (*mtlLibrary, error) {
	library := &mtlLibrary{
		l: l, named: map[string]*Material{}, folded: map[string]*Material{},
		grey: mtlPlain(0.8), white: mtlPlain(1),
	}
	entries, err := library.read(model, references)
	if err != nil {
		return nil, err
	}
	pictures, err := l.loadMTLPictures(model, entries)
	if err != nil {
		return nil, err
	}
	for i, entry := range entries {
		m, err := pictures.material(entry.Material, pictures.byEntry[i])
		if err != nil {
			return nil, fmt.Errorf("%s: material %q: %w", quote.Name(entry.file), entry.Name, err)
		}
		library.materials = append(library.materials, m)
	}
	for i := len(entries) - 1; i >= 0; i-- {
		m := library.materials[i]
		library.named[m.Name], library.folded[strings.ToLower(m.Name)] = m, m
	}
	return library, nil
}

func (b *mtlLibrary) read(model string, references []wavefront.Reference) (entries []mtlEntry, _ error) {
	tried, loaded := map[string]bool{}, map[string]bool{}
	for _, reference := range references {
		for _, written := range mtlNames(reference.Name) {
			if tried[written] {
				continue
			}
			tried[written] = true
			name, err := b.l.locateNear(written, model)
			if loaded[name] {
				continue
			}
			var data []byte
			if err == nil {
				loaded[name] = true
				data, err = b.l.read(name)
			}
			if errors.Is(err, errLimit) {
				return nil, fmt.Errorf("%s: %w", reference.Place, err)
			} else if err != nil {
				b.incomplete = true
				b.l.warn("%s: plain materials stand in for a library: %v", reference.Place, err)
				continue
			}
			materials, err := wavefront.ParseMTL(quote.Name(name), data, b.l.objHost())
			if err != nil {
				return nil, err
			}
			for _, m := range materials {
				entries = append(entries, mtlEntry{m, name})
			}
		}
	}
	return entries, nil
}

// mtlNames splits what follows mtllib. A space may be part of a name, so it ends one only after ".mtl".
func mtlNames(text string) (names []string) {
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

// locateNear is locate from each of some files in turn. Exporters write paths of the artist's
// machine, so it goes on to try the path's last folder and name, and then the name alone.
func (l *loading) locateNear(reference string, files ...string) (_ string, first error) {
	folder, base := path.Split(strings.ReplaceAll(reference, `\`, "/"))
	tries := []string{reference}
	if folder != "" {
		tries = append(tries, path.Base(folder)+"/"+base, base)
	}
	for _, try := range tries {
		for _, from := range files {
			name, err := l.locate(from, try)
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
func (b *mtlLibrary) find(reference wavefront.Reference, colored bool) *Material {
	name := reference.Name
	m, known := b.named[name]
	if !known && name != "" {
		m = b.folded[strings.ToLower(name)]
		b.named[name] = m
		// Blender writes these names for no material.
		if m == nil && !b.incomplete && name != "(null)" && name != "None" {
			b.l.warn("%s: no library has the material %q, so a plain one stands in", reference.Place, name)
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

func mtlPlain(grey float32) *Material {
	return &Material{Color: mgl32.Vec4{grey, grey, grey, 1}, Roughness: 1, NormalScale: 1, OcclusionStrength: 1, Cutoff: 0.5, DoubleSided: true}
}
