package gltf

import (
	"errors"
	"fmt"
	"image"
	"runtime"
	"sync"

	"github.com/scoria/scoria/assets/internal/images"
	"github.com/scoria/scoria/assets/internal/loader"
	"github.com/scoria/scoria/assets/internal/model"
)

// An imageUse is a map that will get the first of the images that can be decoded.
type imageUse struct {
	to     *model.Map
	images []int
}

// An imageKey is the same for all the images that have the same bytes in the same place.
type imageKey struct {
	uri, file string
	view      BufferView
}

// An imageDecoder decodes an image when it is first called, and then returns the same result.
type imageDecoder func() (*image.NRGBA, error)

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
		if first := use.images[0]; !queued[first] {
			queued[first] = true
			firstChoices = append(firstChoices, decoders[first])
		}
	}
	if r.err != nil {
		return
	}
	decodeInParallel(firstChoices)
	for _, use := range r.imageUses {
		r.assignImage(use, decoders)
	}
}

func decodeInParallel(decoders []imageDecoder) {
	var group sync.WaitGroup
	slots := make(chan struct{}, runtime.GOMAXPROCS(0))
	for _, decode := range decoders {
		slots <- struct{}{}
		group.Go(func() {
			_, _ = decode() // it keeps its results
			<-slots
		})
	}
	group.Wait()
}

func (r *reader) assignImage(use imageUse, decoders []imageDecoder) {
	for _, i := range use.images {
		decoded, err := decoders[i]()
		path := fmt.Sprintf("images[%d]", i)
		switch {
		case err == nil:
			use.to.Picture = decoded
			return
		case errors.Is(err, loader.ErrLimit):
			r.fail(path, "%w", err)
			return
		default:
			r.warn(path, "it is ignored: %v", err)
		}
	}
	*use.to = model.Map{}
}

// decoder returns the function that decodes an image. Buffers are fetched here, since that is not safe for concurrent use.
func (r *reader) decoder(i int) (imageKey, imageDecoder) {
	in := r.file.Images[i]
	path := fmt.Sprintf("images[%d]", i)
	decode := func(name string, data []byte, err error) (*image.NRGBA, error) {
		if err != nil {
			return nil, err
		}
		return images.DecodeTexture(r.loader, name, data)
	}
	switch {
	case in.BufferView.Set:
		data, err := r.file.bufferView(path+".bufferView", in.BufferView)
		r.ok(err)
		key := imageKey{view: optionalItem(r, path, in.BufferView, r.file.BufferViews)}
		return key, func() (*image.NRGBA, error) { return decode("its data", data, err) }
	case in.URI == "":
		return imageKey{}, func() (*image.NRGBA, error) { return nil, errors.New("it has no uri or bufferView") }
	case isDataURI(in.URI):
		return imageKey{uri: in.URI}, func() (*image.NRGBA, error) {
			data, err := r.file.decodeDataURI(in.URI)
			return decode("its data", data, err)
		}
	}
	name, err := r.file.locate(in.URI)
	if err != nil {
		return imageKey{uri: in.URI}, func() (*image.NRGBA, error) { return nil, err }
	}
	return imageKey{file: name}, func() (*image.NRGBA, error) {
		data, err := r.loader.Read(name)
		return decode(name, data, err)
	}
}
