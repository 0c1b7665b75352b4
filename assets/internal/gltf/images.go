package gltf

import (
	"errors"
	"fmt"
	"image"
	"sync"

	"github.com/scoria/scoria/assets/internal/images"
	"github.com/scoria/scoria/assets/internal/loader"
	"github.com/scoria/scoria/assets/internal/model"
	"github.com/scoria/scoria/internal/texture"
)

// An imageUse is a map that will get the first of the images that can be decoded, and after a KTX2 image its fallback too.
type imageUse struct {
	to     *model.Map
	images []int
	// wanted is how many of the images it needs, if none is damaged.
	wanted int
}

// An imageKey is the same for all the images that have the same bytes in the same place.
type imageKey struct {
	uri, file string
	view      BufferView
}

// An imageDecoder decodes an image when it is first called, and then returns the same result: an *image.NRGBA or a *texture.Texture.
type imageDecoder func() (image.Image, error)

// newImageUse lists a texture's images, the best first.
func (r *reader) newImageUse(path string, t *Texture, to *model.Map) imageUse {
	use := imageUse{to: to}
	add := func(member string, source Ref) {
		if source.Set && r.ok(source.check(path+member, len(r.file.Images))) {
			use.images = append(use.images, source.Index)
		}
	}
	add(".extensions.KHR_texture_basisu.source", t.Extensions.KTX2.Source)
	ktx2Images := len(use.images)
	add(".extensions.EXT_texture_webp.source", t.Extensions.WebP.Source)
	add(".source", t.Source)
	use.wanted = min(ktx2Images+1, len(use.images))
	return use
}

func (r *reader) readImages() {
	decoders := make([]imageDecoder, len(r.file.Images))
	var shared map[imageKey]imageDecoder
	var firstChoices []imageDecoder
	queued := make([]bool, len(decoders))
	for _, use := range r.imageUses {
		for _, i := range use.images {
			if decoders[i] == nil {
				key, decoder := r.decoder(i)
				decoders[i] = cached(&shared, key, func() imageDecoder { return sync.OnceValues(decoder) })
			}
		}
		for _, i := range use.images[:use.wanted] {
			if !queued[i] {
				queued[i] = true
				firstChoices = append(firstChoices, decoders[i])
			}
		}
	}
	if r.err != nil {
		return
	}
	r.loader.BeginStage("Decoding textures", len(firstChoices), 0.9)
	_ = loader.Parallel(len(firstChoices), func(i int) error {
		_, _ = firstChoices[i]() // it keeps its results
		r.loader.Advance(1)
		return nil
	})
	for _, use := range r.imageUses {
		r.assignImage(use, decoders)
	}
}

func (r *reader) assignImage(use imageUse, decoders []imageDecoder) {
	for _, i := range use.images {
		decoded, err := decoders[i]()
		path := fmt.Sprintf("images[%d]", i)
		if errors.Is(err, loader.ErrLimit) {
			r.fail(path, "%w", err)
			return
		}
		if err != nil {
			r.warn(path, "it is ignored: %v", err)
			continue
		}
		if picture, ok := decoded.(*image.NRGBA); ok {
			use.to.Picture = picture
			return
		}
		use.to.Texture = decoded.(*texture.Texture)
	}
	if use.to.Texture == nil {
		*use.to = model.Map{}
	}
}

// decoder returns the function that decodes an image. Buffers are fetched here, since that is not safe for concurrent use.
func (r *reader) decoder(i int) (imageKey, imageDecoder) {
	in := r.file.Images[i]
	path := fmt.Sprintf("images[%d]", i)
	decode := func(name string, data []byte, err error) (image.Image, error) {
		if err != nil {
			return nil, err
		}
		return images.DecodeMap(r.loader, name, data)
	}
	switch {
	case in.BufferView.Set:
		data, err := r.file.bufferView(path+".bufferView", in.BufferView)
		r.ok(err)
		key := imageKey{view: optionalItem(r, path, in.BufferView, r.file.BufferViews)}
		return key, func() (image.Image, error) { return decode("its data", data, err) }
	case in.URI == "":
		return imageKey{}, func() (image.Image, error) { return nil, errors.New("it has no uri or bufferView") }
	case isDataURI(in.URI):
		return imageKey{uri: in.URI}, func() (image.Image, error) {
			data, err := r.file.decodeDataURI(in.URI)
			return decode("its data", data, err)
		}
	}
	name, err := r.file.locate(in.URI)
	if err != nil {
		return imageKey{uri: in.URI}, func() (image.Image, error) { return nil, err }
	}
	return imageKey{file: name}, func() (image.Image, error) {
		data, err := r.loader.Read(name)
		return decode(name, data, err)
	}
}
