package obj

import (
	"errors"
	"fmt"
	"image"

	"github.com/scoria/scoria/assets/internal/images"
	"github.com/scoria/scoria/assets/internal/loader"
)

// slotImages holds a material's images, which are nil where it has none or they failed to load.
type slotImages [slotCount]*image.NRGBA

// textureSet holds a model's textures, and caches what is derived from them.
type textureSet struct {
	loader  *loader.Loader
	byEntry []slotImages
	packed  map[channelSources]*image.NRGBA
	traits  map[*image.NRGBA]imageTraits
	bumps   map[bumpKey]*image.NRGBA
}

// A textureFile is a texture's file, however many materials name it.
type textureFile struct {
	name, location string
	image          *image.NRGBA
	err            error
	users          []**image.NRGBA
}

func (f *textureFile) decode(l *loader.Loader) {
	var data []byte
	if f.err == nil {
		data, f.err = l.Read(f.name)
	}
	if f.err == nil {
		f.image, f.err = images.DecodeTexture(l, f.name, data)
	}
}

func loadTextures(l *loader.Loader, objName string, entries []mtlEntry) (*textureSet, error) {
	p := &textureSet{
		loader:  l,
		byEntry: make([]slotImages, len(entries)),
		packed:  map[channelSources]*image.NRGBA{},
		traits:  map[*image.NRGBA]imageTraits{},
		bumps:   map[bumpKey]*image.NRGBA{},
	}
	files := p.locate(objName, entries)
	l.BeginStage("Decoding textures", len(files), 0.7)
	_ = loader.Parallel(len(files), func(i int) error {
		files[i].decode(l) // it keeps its error
		l.Advance(1)
		return nil
	})
	for _, f := range files {
		if errors.Is(f.err, loader.ErrLimit) {
			return nil, fmt.Errorf("%s: %w", f.location, f.err)
		}
		if f.err != nil {
			l.Warn("%s: a constant value replaces a texture: %v", f.location, f.err)
		}
		for _, user := range f.users {
			*user = f.image
		}
	}
	return p, nil
}

// locate lists each file once, in the order of first use.
func (p *textureSet) locate(objName string, entries []mtlEntry) (files []*textureFile) {
	written := map[[2]string]*textureFile{}
	found := map[string]*textureFile{}
	for i, entry := range entries {
		for slot, texture := range entry.textures {
			if texture.name == "" {
				continue
			}
			key := [2]string{entry.file, texture.name}
			if written[key] == nil {
				name, err := p.loader.Locate(loader.Reference{Spellings: []string{texture.name}, From: []string{entry.file, objName}, IsPicture: true})
				if err != nil || found[name] == nil {
					found[name] = &textureFile{name: name, location: texture.location, err: err}
					files = append(files, found[name])
				}
				written[key] = found[name]
			}
			written[key].users = append(written[key].users, &p.byEntry[i][slot])
		}
	}
	return files
}
