package assets

import (
	"errors"
	"fmt"
	"image"
	"runtime"
	"sync"

	"github.com/scoria/scoria/assets/internal/gltf"
)

// A gltfPictureUse is a map that awaits the first of the images that can be decoded.
type gltfPictureUse struct {
	to     *Map
	images []int
}

// A gltfImageKey is the same for all the images that have the same bytes in the same place.
type gltfImageKey struct {
	uri, file string
	view      gltf.BufferView
}

// A gltfDecoder does its work the first time that it is called.
type gltfDecoder func() (*image.NRGBA, error)

func (r *gltfReader) readPictures() {
	decoders := make([]gltfDecoder, len(r.file.Images))
	var shared map[gltfImageKey]gltfDecoder
	var firstChoices []gltfDecoder
	queued := make([]bool, len(decoders))
	for _, use := range r.pictures {
		for _, i := range use.images {
			if decoders[i] == nil {
				key, decoder := r.decoder(i)
				decoders[i] = gltfOnce(&shared, key, func() gltfDecoder { return sync.OnceValues(decoder) })
			}
		}
		if first := use.images[0]; !queued[first] {
			queued[first], firstChoices = true, append(firstChoices, decoders[first])
		}
	}
	if r.err != nil {
		return
	}
	gltfDecodeAll(firstChoices)
	for _, use := range r.pictures {
		r.givePicture(use, decoders)
	}
}

func gltfDecodeAll(decoders []gltfDecoder) {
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

func (r *gltfReader) givePicture(use gltfPictureUse, decoders []gltfDecoder) {
	for _, i := range use.images {
		picture, err := decoders[i]()
		switch at := fmt.Sprintf("images[%d]", i); {
		case err == nil:
			use.to.Picture = picture
			return
		case errors.Is(err, errLimit):
			r.fail(at, "%w", err)
			return
		default:
			r.warn(at, "it is left out: %v", err)
		}
	}
	*use.to = Map{}
}

// decoder finds an image. Buffers are fetched here, since that is not safe for concurrent use.
func (r *gltfReader) decoder(i int) (gltfImageKey, gltfDecoder) {
	in, at := r.file.Images[i], fmt.Sprintf("images[%d]", i)
	decode := func(name string, data []byte, err error) (*image.NRGBA, error) {
		if err != nil {
			return nil, err
		}
		return r.loading.decodePicture(name, data)
	}
	switch {
	case in.BufferView.Set:
		data, err := r.file.View(at+".bufferView", in.BufferView)
		r.ok(err)
		key := gltfImageKey{view: gltfItem(r, at, in.BufferView, r.file.BufferViews)}
		return key, func() (*image.NRGBA, error) { return decode("its data", data, err) }
	case in.URI == "":
		return gltfImageKey{}, func() (*image.NRGBA, error) { return nil, errors.New("it has no uri or bufferView") }
	case isDataURI(in.URI):
		return gltfImageKey{uri: in.URI}, func() (*image.NRGBA, error) {
			data, err := r.loading.decodeDataURI(in.URI)
			return decode("its data", data, err)
		}
	}
	name, err := r.locate(in.URI)
	if err != nil {
		return gltfImageKey{uri: in.URI}, func() (*image.NRGBA, error) { return nil, err }
	}
	return gltfImageKey{file: name}, func() (*image.NRGBA, error) {
		data, err := r.loading.read(name)
		return decode(name, data, err)
	}
}
