package inputs

import (
	"unsafe"

	"github.com/scoria/scoria/internal/spirv"
	"github.com/scoria/scoria/shaders/sl"
)

// StorageFormats holds the format of each of a program's storage images. Few devices bind more.
type StorageFormats [64]sl.Format

func (p *Plan) eachStorageImage(visit func(i int, s *slot)) {
	n := 0
	for i := range p.slots {
		if s := &p.slots[i]; s.Kind == spirv.StorageImage && n < len(StorageFormats{}) {
			visit(n, s)
			n++
		}
	}
}

// StorageFormats returns the formats of the storage images in the struct at in.
func (p *Plan) StorageFormats(in unsafe.Pointer) (formats StorageFormats) {
	p.eachStorageImage(func(i int, s *slot) { formats[i] = (*sl.Image)(unsafe.Add(in, s.value.offset)).Format() })
	return formats
}

// FormatsByName returns each format by the name of its image.
func (p *Plan) FormatsByName(formats *StorageFormats) map[string]uint8 {
	names := map[string]uint8{}
	p.eachStorageImage(func(i int, s *slot) { names[s.Name] = uint8(formats[i]) })
	return names
}
