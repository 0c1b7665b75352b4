package assets

import (
	"errors"
	"fmt"
	"image"
	"runtime"
	"sync"

	"github.com/scoria/scoria/assets/internal/wavefront"
)

// mtlSlots is a material's pictures, which are nil where it has none or they failed to load.
type mtlSlots [wavefront.Slots]*image.NRGBA

// mtlPictures holds a model's textures, and what has been worked out from them.
type mtlPictures struct {
	l       *loading
	byEntry []mtlSlots
	packed  map[mtlRecipe]*image.NRGBA
	traits  map[*image.NRGBA]mtlTraits
}

// An mtlFile is a texture's file, however many materials name it.
type mtlFile struct {
	name, place string
	picture     *image.NRGBA
	err         error
	users       []**image.NRGBA
}

func (l *loading) loadMTLPictures(model string, entries []mtlEntry) (*mtlPictures, error) {
	p := &mtlPictures{l, make([]mtlSlots, len(entries)), map[mtlRecipe]*image.NRGBA{}, map[*image.NRGBA]mtlTraits{}}
	files := p.locate(model, entries)
	var group sync.WaitGroup
	turns := make(chan struct{}, runtime.GOMAXPROCS(0))
	for _, f := range files {
		if f.err != nil {
			continue
		}
		turns <- struct{}{}
		group.Go(func() {
			defer func() { <-turns }()
			var data []byte
			if data, f.err = l.read(f.name); f.err == nil {
				f.picture, f.err = l.decodePicture(f.name, data)
			}
		})
	}
	group.Wait()
	for _, f := range files {
		if errors.Is(f.err, errLimit) {
			return nil, fmt.Errorf("%s: %w", f.place, f.err)
		} else if f.err != nil {
			l.warn("%s: a plain value stands in for a texture: %v", f.place, f.err)
		}
		for _, user := range f.users {
			*user = f.picture
		}
	}
	return p, nil
}

// locate lists each file once, in the order of first use.
func (p *mtlPictures) locate(model string, entries []mtlEntry) (files []*mtlFile) {
	written, found := map[[2]string]*mtlFile{}, map[string]*mtlFile{}
	for i, entry := range entries {
		for slot, texture := range entry.Textures {
			if texture.Name == "" {
				continue
			}
			key := [2]string{entry.file, texture.Name}
			if written[key] == nil {
				name, err := p.l.locateNear(texture.Name, entry.file, model)
				if err != nil || found[name] == nil {
					found[name] = &mtlFile{name: name, place: texture.Place, err: err}
					files = append(files, found[name])
				}
				written[key] = found[name]
			}
			written[key].users = append(written[key].users, &p.byEntry[i][slot])
		}
	}
	return files
}
