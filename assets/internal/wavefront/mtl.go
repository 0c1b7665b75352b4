package wavefront

import (
	"strings"

	"github.com/go-gl/mathgl/mgl32"
)

// A Material is the part of a newmtl entry that a metallic-roughness renderer can use.
type Material struct {
	Name string
	// These are nil where the entry does not give them.
	Diffuse, Emission                          *mgl32.Vec3
	Opacity, Transparency, Roughness, Metallic *float32
	Textures                                   [Slots]Texture
}

// Slot is what a texture is for.
type Slot int

// The slots, and their number. Bump holds heights or normals.
const (
	Diffuse Slot = iota
	Opacity
	Emission
	Roughness
	Metallic
	Normal
	Bump
	Slots
)

var slots = map[string]Slot{
	"map_kd": Diffuse, "map_d": Opacity, "map_ke": Emission, "map_pr": Roughness, "map_pm": Metallic,
	"norm": Normal, "map_norm": Normal, "map_kn": Normal, "bump": Bump, "map_bump": Bump,
}

// ParseMTL reads a material library. It passes over the statements that it has no use for, of which there are many.
func ParseMTL(name string, data []byte, host Host) ([]*Material, error) {
	s, err := newScanner(name, data, host)
	if err != nil {
		return nil, err
	}
	var materials []*Material
	for field := s.next(); field != nil; field = s.next() {
		switch keyword := strings.ToLower(string(field)); {
		case keyword == "newmtl":
			err = s.reserve(1, 2048)
			materials = append(materials, &Material{Name: s.name()})
		case len(materials) == 0:
			s.warnOnce("what comes before the first newmtl is passed over")
		default:
			err = s.property(materials[len(materials)-1], keyword)
		}
		if err != nil {
			return nil, err
		}
	}
	return materials, nil
}

func (s *scanner) property(m *Material, keyword string) (err error) {
	switch keyword {
	case "kd":
		m.Diffuse, err = s.color()
	case "ke":
		m.Emission, err = s.color()
	case "d":
		s.skip("-halo")
		m.Opacity, err = s.fraction()
	case "tr":
		m.Transparency, err = s.fraction()
	case "pr":
		m.Roughness, err = s.fraction()
	case "pm":
		m.Metallic, err = s.fraction()
	default:
		if slot, ok := slots[keyword]; ok {
			m.Textures[slot], err = s.texture()
		}
	}
	return err
}

// skip passes over the next field if it is the word.
func (s *scanner) skip(word string) bool {
	before := s.rest
	if strings.EqualFold(string(s.field()), word) {
		return true
	}
	s.rest = before
	return false
}

func (s *scanner) color() (*mgl32.Vec3, error) {
	if s.skip("spectral") || s.skip("xyz") {
		s.warnOnce("spectral and XYZ colours are passed over; export them as RGB")
		return nil, nil
	}
	var c mgl32.Vec3
	n, err := s.finiteNumbers(c[:], 1)
	switch n {
	case 1:
		c[1], c[2] = c[0], c[0]
	case 2:
		return nil, s.errorf("a colour has one number or three, and this has two")
	}
	return &mgl32.Vec3{max(c[0], 0), max(c[1], 0), max(c[2], 0)}, err
}

func (s *scanner) fraction() (*float32, error) {
	var v [1]float32
	_, err := s.finiteNumbers(v[:], 1)
	return new(mgl32.Clamp(v[0], 0, 1)), err
}
